import { type Audience, type CommandContext, sumOf } from '@ledger/rulebook';
import { characterOf, mayReadSheet } from '@ledger/table';
import { seemingParty } from '../contacts/state.js';
import { facesOf } from '../odds/chance.js';
import { checkPercent, percentOf, rollText } from '../odds/quotes.js';
import { senderSees } from '../secrecy.js';
import { type Attack, automaticIfWilling, TOTAL_CONTACT_DC } from './attacks.js';
import { defendingWill, type Defense, defenseModifiers } from './defense.js';

/** The odds against one defender, who is taken to resist plainly unless their defence is given. */
function oddsText(context: CommandContext, attack: Attack, id: string, defense: Defense | undefined): string {
  const { state } = context;
  const { name: action, contact, modifiers } = attack;
  const defender = characterOf(state, id);
  const { label } = defender;
  const dc = attack.to === 'total' ? TOTAL_CONTACT_DC : undefined;
  if (defense?.willing) return `${checkPercent(attack, dc ?? -Infinity)} to succeed, ${rollText(attack)}`;
  const ifWilling = !defense && automaticIfWilling(attack) ? `; certain if ${label} is willing` : '';
  if (!mayReadSheet(context, defender)) return `${rollText(attack)} against ${label}'s Will${ifWilling}`;

  const sees = (audience: Audience) => senderSees(context, audience);
  const added = defenseModifiers(state, { action, defender: id, contact, sees }, defense ?? {});
  const against = (take10: boolean | undefined) =>
    percentOf({
      faces: facesOf(),
      modifier: sumOf(modifiers),
      dc,
      against: {
        faces: facesOf(take10 ? 10 : undefined),
        modifier: sumOf([...defendingWill(state, id), ...added]),
      },
    });
  const ifTaking10 = !defense && action === 'force-contact' ? `; ${against(true)} if ${label} Takes 10` : '';
  return `${against(defense?.take10)} to beat ${label}, ${rollText(attack)}${ifTaking10}${ifWilling}`;
}

/** States an attack's odds. Behind a false face, the defender is the person they seem to be. */
export function quoteAttack(context: CommandContext, attack: Attack, defense: Defense | undefined): void {
  const { action, contact, defenders, to, jamDc } = attack;
  if (to === 'total') context.quote('difficulty', `DC ${TOTAL_CONTACT_DC}`);
  for (const { id } of defenders) {
    const seeming = (contact && seemingParty(contact, action.actor.id)) ?? id;
    context.quote('odds', () => oddsText(context, attack, seeming, defense));
  }
  if (jamDc !== undefined) context.quote('difficulty', `the jam will have DC ${jamDc}`);
}
