/** The most that anyone can have of a resource or an item. */
export const MAX_AMOUNT = 1_000_000_000;

export const MAX_RESOURCES = 100;
