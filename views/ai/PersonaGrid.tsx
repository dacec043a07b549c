import { Bot } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import type { Persona } from '#protocol/ai/records.ts';
import { Badge } from '../ui/Badge.tsx';
import { Picture } from '../ui/Picture.tsx';
import { AiBadge } from './AiBadge.tsx';
import { t } from './texts.ts';

export const nameOf = ({ botOf, displayName }: Persona): string =>
  botOf ? t('botName', { name: displayName }) : displayName;

export function Portrait({
  persona,
  className,
}: {
  persona: Persona;
  className?: string;
}): ReactElement {
  return (
    <Picture
      ratio="1:1"
      alt=""
      src={persona.pictureUrl}
      seed={persona.username}
      fallback={<Bot className="size-1/3" strokeWidth={1.25} />}
      className={className}
    />
  );
}

export function PersonaGrid({ personas }: { personas: Persona[] }): ReactElement {
  return (
    <ul className="grid grid-cols-2 gap-3 sm:grid-cols-3 sm:gap-4 lg:grid-cols-4 xl:grid-cols-6">
      {personas.map((persona) => (
        <li key={persona.id}>
          <Link
            to={`/ai/${persona.username}`}
            className="relative block h-full overflow-hidden rounded-card border border-line bg-surface transition hover:shadow-overlay"
          >
            <Portrait persona={persona} />
            <span className="absolute inset-x-2 top-2 flex justify-between">
              <AiBadge tone="overlay" />
              {persona.nsfw && <Badge tone="overlay">{t('adult')}</Badge>}
            </span>
            <div className="p-3 text-sm">
              <p className="truncate font-semibold">
                {nameOf(persona)} <span className="font-normal text-muted">{persona.age}</span>
              </p>
              <p className="line-clamp-2 text-xs text-muted">{persona.bio}</p>
            </div>
          </Link>
        </li>
      ))}
    </ul>
  );
}
