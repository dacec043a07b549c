import type { ReactElement } from 'react';
import type { ConnectionHealth } from '#protocol/stream/video.ts';
import { formatNumber } from '../../locales/format.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Facts, Section } from './Section.tsx';
import { t } from './texts.ts';

const TONES = { good: 'success', improvable: 'warning', poor: 'danger' } as const;

/** `poor` is what viewers can see for themselves. */
export function gradeOf({ hints }: ConnectionHealth): keyof typeof TONES {
  if (hints.includes('packet_loss') || hints.includes('low_frame_rate')) return 'poor';
  return hints.length > 0 ? 'improvable' : 'good';
}

const rounded = (value: number): { value: string } => ({ value: formatNumber(Math.round(value)) });

interface HealthProps {
  health: ConnectionHealth | null;
  /** The server is not answering, so the figures are old and earn no grade. */
  isStale?: boolean;
}

export function Health({ health, isStale }: HealthProps): ReactElement {
  if (!health) {
    return (
      <Section title={t('health.title')}>
        <p className="text-sm text-muted">{t('health.idle')}</p>
      </Section>
    );
  }

  const { width, height, frame_rate } = health;
  const grade = gradeOf(health);
  return (
    <Section
      title={t('health.title')}
      aside={!isStale && <Badge tone={TONES[grade]}>{t(`health.${grade}`)}</Badge>}
    >
      <Facts
        className="grid-cols-2 @md:grid-cols-4"
        facts={[
          [t('health.picture'), width ? t('health.size', { width, height }) : t('health.unknown')],
          [
            t('health.frameRate'),
            frame_rate === null ? t('health.unknown') : t('health.fps', rounded(frame_rate)),
          ],
          [t('health.bitrate'), t('health.kbps', rounded(health.bitrate_kbps))],
          [t('health.sound'), t(health.has_audio ? 'health.soundOn' : 'health.soundOff')],
        ]}
      />
      {health.hints.map((hint) => (
        <Notice key={hint} tone="warning">
          {t(`health.hints.${hint}`)}
        </Notice>
      ))}
    </Section>
  );
}
