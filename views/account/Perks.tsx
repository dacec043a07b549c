import { MessagesSquare, ShieldCheck, Sparkles } from 'lucide-react';
import type { ReactElement } from 'react';
import { t } from './texts.ts';

const PERKS = [
  ['chat', MessagesSquare],
  ['tip', Sparkles],
  ['privacy', ShieldCheck],
] as const;

export function Perks(): ReactElement {
  return (
    <ul className="flex flex-col gap-3 text-sm font-medium">
      {PERKS.map(([perk, Icon]) => (
        <li key={perk} className="flex items-center gap-3">
          <span className="grid size-9 shrink-0 place-items-center rounded-full bg-accent-soft text-accent-ink">
            <Icon className="size-4" />
          </span>
          {t(`perks.${perk}`)}
        </li>
      ))}
    </ul>
  );
}

/** The pitch beside a form, on screens wide enough for both. */
export function Pitch(): ReactElement {
  return (
    <div className="max-lg:hidden">
      <p className="mb-8 font-display text-5xl leading-[1.05] font-extrabold tracking-tight text-balance">
        {t('perks.title')}
      </p>
      <Perks />
    </div>
  );
}
