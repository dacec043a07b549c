/** One of ten, each of which holds ten of the hundred remainders of a user's id. */
export const variantOf = (userId: number): number => Math.floor((userId % 100) / 10);
