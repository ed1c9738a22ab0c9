import { idIn } from '@ledger/rulebook';

export const algorithmId = idIn('donnerjack/algorithms');
export const auctionId = idIn('donnerjack/auctions');
export const avatarId = idIn('donnerjack/avatars');
export const favorId = idIn('donnerjack/favors');
export const personaId = idIn('donnerjack/personae');
export const progeId = idIn('donnerjack/proges');
