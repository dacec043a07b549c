import type { ReactElement } from 'react';
import { loadCustodian } from '#actors/verification/calls.ts';
import { Page } from '../shell/Page.tsx';
import { useApp } from '../shell/useApp.ts';
import { useResource } from '../shell/useResource.ts';
import { Loaded } from '../ui/Loaded.tsx';
import { Section } from '../ui/Section.tsx';
import { t } from './texts.ts';

export default function RecordsStatementPage(): ReactElement {
  const { site, supportEmail } = useApp().config();
  return (
    <Page title={t('statement.title')} className="flex flex-col gap-5">
      <h1 className="font-display text-3xl font-bold">{t('statement.title')}</h1>
      <p className="leading-relaxed">{t('statement.text', { site: site.display_name })}</p>
      <Section title={t('statement.custodian')}>
        <Loaded resource={useResource(loadCustodian, {})}>
          {({ name, address }) => (
            <address className="whitespace-pre-line not-italic">
              {name && address
                ? `${name}\n${address}`
                : t('statement.unnamed', { email: supportEmail })}
            </address>
          )}
        </Loaded>
      </Section>
    </Page>
  );
}
