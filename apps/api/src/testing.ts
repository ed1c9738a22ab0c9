// The entry of `campaign-ledger/testing`. It is bundled with `campaign-ledger/rules`, so that both have the same classes.
export * from '@ledger/testing';
