import { useSelector } from '@xstate/react';
import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import { useLocation } from 'react-router-dom';
import { countEvent } from '#actors/tracking/calls.ts';
import { allowedOf, bindConsent, onAnswer } from '#actors/tracking/consent.ts';
import type { TrackingConfig } from '#protocol/tracking/config.ts';
import { purposesOf, type Purpose } from '#protocol/tracking/rules.ts';
import { useApp } from '../shell/useApp.ts';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { Button } from '../ui/Button.tsx';
import { Switch } from '../ui/Toggles.tsx';
import { onReview } from './review.ts';
import { t } from './texts.ts';

interface QuestionProps {
  purposes: Purpose[];
  /** The last answer, when they have come back to change it. */
  earlier: Purpose[] | undefined;
  onChoose: (allowed: Purpose[]) => void;
}

/** Refusing is as easy and as plain to see as agreeing, and nothing is ticked beforehand. */
function Question({ purposes, earlier, onChoose }: QuestionProps): ReactElement {
  const { openModal } = useApp();
  const [ticked, setTicked] = useState(earlier ?? []);
  const isPartial = ticked.length > 0 && ticked.length < purposes.length;
  const toggle = (purpose: Purpose): void =>
    setTicked(purposes.filter((one) => ticked.includes(one) !== (one === purpose)));
  return (
    <section
      aria-label={t('consent.title')}
      className="fixed inset-x-3 bottom-3 z-30 flex max-h-[80dvh] animate-rise flex-col gap-3 overflow-y-auto rounded-card border border-line bg-raised p-4 shadow-overlay max-md:bottom-17 sm:right-5 sm:left-auto sm:w-100 sm:p-5"
    >
      <div>
        <h2 className="font-display text-lg font-semibold">{t('consent.title')}</h2>
        <p className="mt-0.5 text-sm text-muted">
          {t('consent.about')}{' '}
          <button
            type="button"
            className="link"
            onClick={() => openModal({ name: 'legal', slug: 'privacy' })}
          >
            {t('consent.policy')}
          </button>
        </p>
      </div>
      {purposes.map((purpose, index) => (
        <Switch
          key={purpose}
          autoFocus={earlier !== undefined && index === 0}
          label={t(`purposes.${purpose}`)}
          hint={t(`purposes.${purpose}Text`)}
          checked={ticked.includes(purpose)}
          onChange={() => toggle(purpose)}
        />
      ))}
      <div className="flex flex-wrap gap-2 *:flex-1">
        <Button variant="secondary" onClick={() => onChoose([])}>
          {t('consent.refuse')}
        </Button>
        <Button variant="secondary" onClick={() => onChoose(isPartial ? ticked : purposes)}>
          {t(isPartial ? 'consent.allowThese' : 'consent.allow')}
        </Button>
      </div>
    </section>
  );
}

/** Asks about the operator's trackers, and runs those that the visitor allows. */
export default function Consent({ config }: { config: TrackingConfig }): ReactNode {
  const app = useApp();
  const { pathname } = useLocation();
  const [purposes] = useState(() => purposesOf(config, location.hostname));
  const consent = useBoundActor(() => bindConsent(app, config), { allowed: allowedOf(purposes) });
  const isAsking = useSelector(consent, (current) => current.hasTag('asking'));
  const allowed = useSelector(consent, ({ context }) => context.allowed);
  const countsPages = !isAsking && allowed?.includes('statistics');

  useEffect(
    () => onAnswer(purposes, (now) => consent.send({ type: 'consent.changed', allowed: now })),
    [consent, purposes],
  );
  useEffect(() => onReview(() => consent.send({ type: 'consent.review' })), [consent]);
  useEffect(() => {
    if (countsPages) countEvent(app, 'page_view');
  }, [app, countsPages, pathname]);

  if (!isAsking || purposes.length === 0) return null;
  return (
    <Question
      purposes={purposes}
      earlier={allowed}
      onChoose={(chosen) => consent.send({ type: 'consent.choose', allowed: chosen })}
    />
  );
}
