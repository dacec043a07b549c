import type { BattleResult, Contender, Corner } from '#protocol/versus/records.ts';
import { currentLanguage } from '../locales/texts.ts';
import { t } from './texts.ts';

export const nameOf = (model: Contender | null): string => model?.displayName ?? t('hidden');

export const listOf = (names: string[]): string =>
  new Intl.ListFormat(currentLanguage()).format(names);

export function describeResult(
  { winner, reason }: BattleResult,
  names: Record<Corner, string>,
  scores: Record<Corner, number>,
): string {
  if (!winner) return t(reason === 'time' ? 'result.draw' : `result.${reason}`);
  const who = { winner: names[winner], loser: names[winner === 'own' ? 'opponent' : 'own'] };
  if (reason === 'abandoned') return t('result.abandonedTournament', who);
  const isLevel = reason === 'time' && scores.own === scores.opponent;
  return t(isLevel ? 'result.level' : `result.${reason}`, who);
}
