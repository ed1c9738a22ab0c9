import { id, idIn, name, withChoices, withSuggestions } from '@ledger/rulebook';
import * as choices from './choices.js';
import { actorsOfKind } from './choices.js';

export const algorithmId = withChoices(idIn('donnerjack/algorithms'), choices.algorithmChoices);
export const auctionId = idIn('donnerjack/auctions');
export const avatarId = withChoices(idIn('donnerjack/avatars'), actorsOfKind('avatar'));
export const favorId = withChoices(idIn('donnerjack/favors'), choices.favorChoices);
export const personaId = withChoices(idIn('donnerjack/personae'), choices.personaChoices);
export const progeId = withChoices(idIn('donnerjack/proges'), actorsOfKind('proge'));

export const actorId = withChoices(id, choices.ownActors);
export const targetId = withChoices(id, choices.anyActor);
export const avatarOrProgeId = withChoices(id, choices.avatarsAndProges);
export const heldAttackId = withChoices(id, choices.heldAttacks);
export const progeName = withSuggestions(name, choices.progeNames);
