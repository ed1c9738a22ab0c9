import { ruleChange } from '@ledger/rules';

export const reusableCardIds = ruleChange({
  name: 'trump.reusable-card-ids',
  since: 2,
  summary:
    'A painter may give a new card the id of a destroyed one that only others remember, since a refusal would show their memory',
});

export const quietCosts = ruleChange({
  name: 'trump.quiet-costs',
  since: 2,
  summary:
    'The public record of what painting or a peaceful contact costs gives the amount, and not what it paid for',
});

export const deferredCosts = ruleChange({
  name: 'trump.deferred-costs',
  since: 2,
  summary:
    'A disguised breach by a character with an open sheet is paid for later, so that the cost does not name the caller',
});

export const unseenEavesdroppingPenalty = ruleChange({
  name: 'trump.unseen-eavesdropping-penalty',
  since: 2,
  summary: 'Only the GM sees whether an eavesdropper took -10 for a subject who is in no contact',
});

export const mutualHold = ruleChange({
  name: 'trump.mutual-hold',
  since: 2,
  summary: 'Nobody can hang up a deep or total contact on someone conscious; it takes `lower`',
});

export const callsTakeConcentration = ruleChange({
  name: 'trump.calls-take-concentration',
  since: 2,
  summary: 'While a call rings its caller has a focus, and checks Concentration when hurt',
});

export const gatesAreDoorways = ruleChange({
  name: 'trump.gates-are-doorways',
  since: 2,
  summary: 'Anyone who is shown an open gate may step through, and it stays open behind them',
});

export const falseFaces = ruleChange({
  name: 'trump.false-faces',
  since: 2,
  summary: 'A disguised caller can keep the false face after the answer, by a Disguise roll or by magic',
});

export const quietNeedsItsKeeper = ruleChange({
  name: 'trump.quiet-needs-its-keeper',
  since: 2,
  summary: 'A contact stays quiet only while the one who made it quiet maintains it',
});

export const maintainingInBattle = ruleChange({
  name: 'trump.maintaining-in-battle',
  since: 2,
  summary:
    'Maintaining a contact in a battle is -3 to physical actions, with 5-foot steps only, whatever the focus',
});

export const scanDc = ruleChange({
  name: 'trump.scan-dc',
  since: 2,
  summary:
    "A scan's DC is 15 plus the subject's Scry if they have it, and otherwise plus their Intelligence modifier",
});

export const forcingLapses = ruleChange({
  name: 'trump.forcing-lapses',
  since: 2,
  summary: 'A forcing that would break up a conflict lapses',
});

export const noForcingTheUnconscious = ruleChange({
  name: 'trump.no-forcing-the-unconscious',
  since: 2,
  summary: 'Contact cannot be forced on someone who is dying or dead',
});

export const repairsNeverShorten = ruleChange({
  name: 'trump.repairs-never-shorten',
  since: 2,
  summary: "A repair never shortens a sketch's life",
});

export const focusLastsTheRound = ruleChange({
  name: 'trump.focus-lasts-the-round',
  since: 2,
  summary:
    "A focus that was chosen or rolled under stays for the round, and while the character's attack waits for its defence",
});

export const trapsNameTheirCards = ruleChange({
  name: 'trump.traps-name-their-cards',
  since: 2,
  summary: 'Laying or removing a trap records what the card shows, so that its sentence can say so',
});

export const plainBarrierNames = ruleChange({
  name: 'trump.plain-barrier-names',
  since: 2,
  summary: 'A barrier that is given no name is called "Trump barrier", and not after its id',
});

export const facesLookAlike = ruleChange({
  name: 'trump.faces-look-alike',
  since: 3,
  summary:
    'Each side of every answered call gets events of its own, so that a false face looks like a true one, whatever `hideFalseFaces` says',
});

export const secretCostsAreOwed = ruleChange({
  name: 'trump.secret-costs-are-owed',
  since: 3,
  summary:
    "Every breach and peaceful contest is paid for from an open sheet when the scene ends and the character's secret calls are over, or as soon as the cost would fell them",
});

export const evenEntries = ruleChange({
  name: 'trump.even-entries',
  since: 3,
  summary:
    'A wound, a fall, a retirement, a forced contact, a painting and a repair have as many sealed events whatever came of them in secret, and a call has as many as a breach',
});

export const lostCallsRingOn = ruleChange({
  name: 'trump.lost-calls-ring-on',
  since: 3,
  summary:
    'A call that ends by something that befalls its caller rings on for the one called, until they respond or the round or scene ends',
});

export const aliases = ruleChange({
  name: 'trump.aliases',
  since: 3,
  summary:
    "The `id` of a call or a breach, and a player's `id` for a card or a contest, is an alias. The id itself is made up, so that no refusal shows which are in use",
});

export const unseenOtherSide = ruleChange({
  name: 'trump.unseen-other-side',
  since: 3,
  summary:
    "Waking a latent contact is not refused for the other side's peaceful contact, and no refusal to hang up or open a gate shows whether someone with a closed sheet is conscious",
});

export const onlyTheAble = ruleChange({
  name: 'trump.only-the-able',
  since: 3,
  summary:
    'Whoever is down neither acts, resists, notices nor keeps anything up, even if their own cost felled them. An attack, a jam, a domination and aid lapse with the concentration, the freedom or the Trump that they need',
});

export const noRespite = ruleChange({
  name: 'trump.no-respite',
  since: 3,
  summary:
    'Nobody paints, and no player rests or puts their own character down, in a conflict, in a contest or while jamming. Only the GM heals the dead, and one at a time',
});

export const sketchesStartFinished = ruleChange({
  name: 'trump.sketches-start-finished',
  since: 3,
  summary: "A sketch's days count from the end of its painting or its repair",
});

export const oneFight = ruleChange({
  name: 'trump.one-fight',
  since: 3,
  summary:
    "Trump counts the rounds of the table's fight, which `encounter.start`, `encounter.next-round` and `encounter.end` run",
});

export const labelledRolls = ruleChange({
  name: 'trump.labelled-rolls',
  since: 3,
  summary:
    'A cost, a defence, a tie-break and a Concentration check are labelled in words, and not by their keys in `rolled`',
});

export const spokenWords = ruleChange({
  name: 'trump.spoken-words',
  since: 3,
  summary:
    'Words pass through a contact, and reach whoever has listened in on it. An eavesdropper on the one called sees the same face as they do',
});
