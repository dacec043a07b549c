import type { PrivateTerms } from '#protocol/shows/records.ts';

/** A private on the standard terms, for the entries of its charts. */
export const SAMPLE_TERMS: PrivateTerms = {
  tariff: { pricePerMinute: 30 },
  ...{ isExclusive: false, isRecorded: false, preTip: 0, minimumMinutes: 0, keepsMinimum: false },
};

export const isGuest = ({ input }: { input: string }): boolean => input === 'guest';
export const isMember = (premise: { input: string }): boolean => !isGuest(premise);
export const VISITORS = { member: { isGuest: false }, guest: { isGuest: true } };
