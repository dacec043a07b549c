import { Eye } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { CaseRecord } from '#protocol/moderation/cases.ts';
import { safetyRoutes } from '#protocol/moderation/staff-routes.ts';
import { pathOf } from '#protocol/route.ts';
import { formatDate } from '../../locales/format.ts';
import { Button } from '../../ui/Button.tsx';
import { Section } from '../../ui/Section.tsx';
import { t } from './texts.ts';

/** Nothing is fetched until it is asked for: each look is logged, and some are hard to forget. */
function EvidenceFile({ address, type }: { address: string; type: string }): ReactElement {
  const [isShown, setShown] = useState(false);
  const frame = 'max-h-96 max-w-full self-start rounded-control bg-stage';
  if (!isShown) {
    return (
      <Button variant="secondary" icon={Eye} className="self-start" onClick={() => setShown(true)}>
        {t('evidence.show')}
      </Button>
    );
  }
  if (type.startsWith('image/'))
    return <img src={address} alt={t('evidence.picture')} className={frame} />;
  if (type.startsWith('video/')) return <video src={address} controls muted className={frame} />;
  return (
    <a href={address} className="link">
      {t('evidence.download')}
    </a>
  );
}

export function Evidence({ id: caseId, evidence }: CaseRecord): ReactElement {
  return (
    <Section
      title={t('evidence.title')}
      description={t(evidence.length > 0 ? 'evidence.text' : 'evidence.none')}
    >
      {evidence.map(({ id, text, type, sha256, created_at }) => (
        <figure key={id} className="flex min-w-0 flex-col gap-1.5">
          {type ? (
            <EvidenceFile
              type={type}
              address={pathOf(safetyRoutes.evidence, { params: { id: caseId, evidence_id: id } })}
            />
          ) : (
            <p className="overflow-hidden rounded-control bg-soft p-3 text-sm wrap-anywhere whitespace-pre-line">
              {text}
            </p>
          )}
          <figcaption className="text-xs wrap-anywhere text-muted">
            {formatDate(created_at)} · SHA-256 {sha256}
          </figcaption>
        </figure>
      ))}
    </Section>
  );
}
