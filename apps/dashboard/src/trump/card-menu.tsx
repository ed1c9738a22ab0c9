import { Dialog } from '../components/index.js';
import { DialogButton, FormButton, SendButton, useOffers } from '../forms/index.js';
import { useTable } from '../ledger/index.js';
import { deckOf, type UsableCard } from './deck.js';
import { oddsOf } from './odds.js';

/** Everything but a plain call that can be done with one card. */
export function CardMoves({ card }: { card: UsableCard }) {
  const { id, holder: character, subject, kind, inHand, memory } = card;
  const given = { character, card: id };
  const alone = { character, cards: [id] };
  const withOthers = { given: { character }, start: { cards: [id] } };
  return (
    <>
      {subject !== null && (
        <>
          <FormButton command="trump.force-contact" given={given} advice={oddsOf('force-contact', subject)} />
          <CallInDisguise card={card} />
          <FormButton command="trump.eavesdrop" given={given} />
          <FormButton command="trump.jam" {...withOthers} />
        </>
      )}
      <FormButton command="trump.scan" {...withOthers} />
      <FormButton command="trump.breach" given={given} upFront={['effort', 'disguiseAs', 'appearance']} />
      {memory ? (
        <SendButton command="trump.forget" input={alone} />
      ) : (
        <FormButton command="trump.memorize" given={alone} />
      )}
      {inHand && (
        <>
          <SendButton command="trump.set-aside" input={{ ...given, aside: !inHand.aside }}>
            {inHand.aside ? 'Put back in the deck' : 'Set aside'}
          </SendButton>
          {kind === 'sketch' && (
            <>
              <FormButton command="trump.repair" given={given} />
              <FormButton command="trump.set-sketch-life" given={given} />
            </>
          )}
          <FormButton command="trump.give-card" given={given} />
          <SetTrap card={card} />
          {inHand.traps.length > 0 && <SendButton command="trump.remove-traps" input={{ card: id }} />}
          <FormButton command="trump.destroy-card" given={given} />
        </>
      )}
    </>
  );
}

/** The setter's player can read a trap, so the GM chooses who sets it before writing it. */
function SetTrap({ card: { id, holder } }: { card: UsableCard }) {
  const { isGm, nameOf } = useTable();
  return (
    <>
      {isGm && (
        <FormButton command="trump.set-trap" given={{ card: id }} upFront={[]} title="Set a trap as the GM" />
      )}
      <FormButton
        command="trump.set-trap"
        given={{ character: holder, card: id }}
        title={`Set a trap as ${nameOf(holder)}`}
      />
    </>
  );
}

/** Asks first whom to pose as, so that no call meant to be disguised can go out plain. */
function CallInDisguise({ card }: { card: UsableCard }) {
  const table = useTable();
  const others = deckOf(table, card.holder).filter(({ subject }) => subject !== card.subject);
  const worn = others.some(({ subject }) => subject) ? others : [card];
  const masks = [...new Set(worn.flatMap(({ subject }) => subject ?? []))];
  const inputs = masks.map((disguiseAs) => ({ character: card.holder, card: card.id, disguiseAs }));
  const { offers } = useOffers(inputs.map((input) => ({ command: 'trump.call', input })));
  const title = 'Call in disguise';
  if (offers.length > 0 && offers.every(({ status }) => status === 'refused'))
    return <FormButton command="trump.call" given={inputs[0]} title={title} />;
  const choice = (
    <Dialog title={title}>
      <div class="stack">
        <p class="quiet">Whose Trump will serve as the mask?</p>
        {inputs.map((given) => (
          <FormButton
            key={given.disguiseAs}
            command="trump.call"
            given={given}
            title={`Call as ${table.nameOf(given.disguiseAs)}`}
          />
        ))}
      </div>
    </Dialog>
  );
  return <DialogButton opens={choice}>{title}</DialogButton>;
}
