import { Copy, Eye, EyeOff, RefreshCw } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { formatNumber } from '../../locales/format.ts';
import { useApp } from '../../shell/useApp.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { TextField } from '../../ui/Field.tsx';
import type { Desk } from './desk.ts';
import { Facts, Section } from './Section.tsx';
import { t } from './texts.ts';

const USUAL_KBPS = 2500;
const RECOMMENDED = ['picture', 'encoder', 'bitrate', 'keyframes', 'bFrames', 'sound'] as const;

export function ObsSetup({ desk }: { desk: Desk }): ReactElement {
  const { obs, key_version, max_bitrate_kbps } = desk.settings;
  const rates = {
    usual: formatNumber(Math.min(USUAL_KBPS, max_bitrate_kbps)),
    most: formatNumber(max_bitrate_kbps),
  };
  return (
    <Section
      title={t('obs.connect')}
      aside={
        <Button
          size="sm"
          variant="secondary"
          icon={RefreshCw}
          onClick={() => desk.actor.send({ type: 'key.rotate' })}
        >
          {t('obs.rotate')}
        </Button>
      }
    >
      <p className="text-sm text-muted">{t('obs.steps')}</p>
      <div className="grid gap-3 @xl:grid-cols-2">
        <TextField
          readOnly
          label={t('obs.server')}
          value={obs.server}
          trailing={<CopyButton label={t('obs.copyServer')} text={obs.server} />}
        />
        <StreamKey key={key_version} value={obs.stream_key} />
      </div>
      <h3 className="border-t border-line pt-3 text-sm font-semibold">
        {t('obs.recommended.title')}
      </h3>
      <Facts
        className="grid-cols-2 @xl:grid-cols-3"
        facts={RECOMMENDED.map((topic) => [
          t(`obs.recommended.${topic}.name`),
          t(`obs.recommended.${topic}.value`, rates),
        ])}
      />
    </Section>
  );
}

/** Hidden at first, since a model's screen is often on camera. */
function StreamKey({ value }: { value: string }): ReactElement {
  const [isShown, setShown] = useState(false);
  return (
    <TextField
      readOnly
      label={t('obs.key')}
      hint={t('obs.keyHint')}
      // Not a password field, which browsers would offer to save as the model's login.
      value={isShown ? value : '•'.repeat(20)}
      style={{ paddingRight: '4.75rem' }}
      trailing={
        <>
          <IconButton
            size="sm"
            icon={isShown ? EyeOff : Eye}
            label={t(isShown ? 'obs.hide' : 'obs.reveal')}
            onClick={() => setShown(!isShown)}
          />
          <CopyButton label={t('obs.copyKey')} text={value} />
        </>
      }
    />
  );
}

function CopyButton({ label, text }: { label: string; text: string }): ReactElement {
  const app = useApp();
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      app.toast({ appearance: 'success', text: t('obs.copied') });
    } catch {
      app.toast({ appearance: 'warning', text: t('obs.copyFailed') });
    }
  }
  return <IconButton size="sm" icon={Copy} label={label} onClick={() => void copy()} />;
}
