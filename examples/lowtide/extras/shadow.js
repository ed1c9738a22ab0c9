import { CharacterId, definitionsIn, event, GM_ONLY, reaction, z } from 'campaign-ledger/rules';

const noticed = event({
  type: 'shadow.noticed',
  summary: 'Something notices a Trump call',
  shape: z.strictObject({ character: CharacterId }),
  text: ({ character }, names) => `Something in Shadow notices ${names.character(character)}`,
});

// The outer function runs before the call, and may refuse it or ask for dice. The inner one runs after it.
const listen = reaction('trump.call', ({ character }, context) => {
  const die = context.dice('shadow', '1d6', { gmOnly: true });
  return () => {
    if (die.roll({ audience: GM_ONLY }).total === 1) context.emit(noticed, { character }, GM_ONLY);
    else context.pad(1);
  };
});

export default {
  name: 'shadow',
  title: 'Listeners in Shadow',
  definitions: definitionsIn({ noticed, listen }),
};
