import type { ReactElement } from 'react';
import { gender } from '#protocol/account/user.ts';
import type { ListingPage } from '#protocol/browse/routes.ts';
import { LANGUAGES, RATE_RANGES, REGIONS } from '#protocol/browse/vocabulary.ts';
import { t } from '../more-texts.ts';
import { t as home } from '../texts.ts';
import { ToggleChip, toggled } from '../ToggleChip.tsx';

export const GROUPS = ['gender', 'tag', 'lang', 'region', 'rate', 'chRate'] as const;
export type Group = (typeof GROUPS)[number];
export type Chosen = Record<Group, string[]>;

const MOST_TAGS = 24;

interface FilterPanelProps {
  chosen: Chosen;
  count: ListingPage['count'];
  onChange: (group: Group, values: string[]) => void;
}

export function FilterPanel({ chosen, count, onChange }: FilterPanelProps): ReactElement {
  const tagCounts = Object.entries(count?.tag ?? {}).sort(([, a], [, b]) => b - a);
  const tags = new Set([...chosen.tag, ...tagCounts.slice(0, MOST_TAGS).map(([tag]) => tag)]);
  const ranges = RATE_RANGES.map((range) => [range, range.replace('-999', '+').replace('-', '–')]);
  const options: Record<Group, string[][]> = {
    gender: gender.options.map((one) => [one, home(`gender.${one}`)]),
    tag: [...tags].sort().map((tag) => [tag, `#${tag}`]),
    lang: LANGUAGES.map((one) => [one, t(`language.${one}`)]),
    region: REGIONS.map((one) => [one, t(`region.${one}`)]),
    rate: ranges,
    chRate: ranges,
  };
  return (
    <div className="flex flex-col gap-5">
      {GROUPS.map((group) => (
        <fieldset key={group} className="flex flex-wrap gap-1.5">
          <legend className="mb-2 text-sm font-semibold">{t(`filter.group.${group}`)}</legend>
          {options[group].map(([value = '', label]) => {
            const isOn = chosen[group].includes(value);
            const rooms = count && (count[group]?.[value] ?? 0);
            return (
              <ToggleChip
                key={value}
                isOn={isOn}
                disabled={!isOn && rooms === 0}
                onClick={() => onChange(group, toggled(chosen[group], value))}
              >
                {label} <span className="text-xs font-normal tabular-nums">{rooms}</span>
              </ToggleChip>
            );
          })}
        </fieldset>
      ))}
    </div>
  );
}
