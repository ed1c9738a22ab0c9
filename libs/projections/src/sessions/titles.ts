/** `hitPointsLost` gives "Hit points lost", and `hit-points` "Hit points". */
export const titleOf = (name: string): string =>
  name
    .replaceAll('-', ' ')
    .replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
    .replace(/^xp\b|^./, (start) => start.toUpperCase());
