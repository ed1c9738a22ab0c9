// The entry of `campaign-ledger/rules`. It is bundled with the server, so that both have the same classes.
export * from '@ledger/rules';
