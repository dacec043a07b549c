import { Copy } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { affiliateLink, CAMPAIGN } from '#protocol/affiliates/rules.ts';
import { useApp } from '../shell/useApp.ts';
import { Button } from '../ui/Button.tsx';
import { SelectField, TextField } from '../ui/Field.tsx';
import { Section } from '../ui/Section.tsx';
import { t } from './texts.ts';

const TARGETS = ['home', 'register', 'room'] as const;
const NAME_FIELD = {
  maxLength: 30,
  autoCapitalize: 'none',
  autoComplete: 'off',
  spellCheck: false,
};

export function LinkMaker({ code }: { code: string }): ReactElement {
  const app = useApp();
  const [target, setTarget] = useState<(typeof TARGETS)[number]>('home');
  const [model, setModel] = useState('');
  const [campaign, setCampaign] = useState('');
  const faultOf = (name: string): string | undefined =>
    CAMPAIGN.test(name) ? undefined : t('links.invalid');
  const isWhole = !faultOf(campaign) && (target !== 'room' || (model !== '' && !faultOf(model)));
  const path = { home: '/', register: '/register', room: `/${model}` }[target];
  const link = isWhole ? affiliateLink(location.origin, path, code, campaign) : '';

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(link);
      app.toast({ appearance: 'success', text: t('links.copied') });
    } catch {
      app.toast({ appearance: 'warning', text: t('links.copyFailed') });
    }
  }

  return (
    <Section title={t('links.title')} description={t('links.about')}>
      <div className="grid gap-3 sm:auto-cols-fr sm:grid-flow-col">
        <SelectField
          label={t('links.target')}
          value={target}
          onChange={(event) => setTarget(event.target.value as typeof target)}
        >
          {TARGETS.map((name) => (
            <option key={name} value={name}>
              {t(`links.${name}`)}
            </option>
          ))}
        </SelectField>
        {target === 'room' && (
          <TextField
            {...NAME_FIELD}
            label={t('links.model')}
            value={model}
            error={faultOf(model)}
            onChange={(event) => setModel(event.target.value.trim())}
          />
        )}
        <TextField
          {...NAME_FIELD}
          label={t('links.campaign')}
          value={campaign}
          error={faultOf(campaign)}
          onChange={(event) => setCampaign(event.target.value.trim())}
        />
      </div>
      <div className="flex gap-3 max-sm:flex-col sm:items-end">
        <TextField
          readOnly
          label={t('links.link')}
          value={link}
          onFocus={(event) => event.target.select()}
          className="min-w-0 flex-1"
        />
        <Button icon={Copy} disabled={!isWhole} onClick={() => void copy()} className="h-11!">
          {t('links.copy')}
        </Button>
      </div>
    </Section>
  );
}
