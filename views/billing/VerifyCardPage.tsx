import type { ReactElement } from 'react';
import { Page } from '../shell/Page.tsx';
import { useIdentity } from '../shell/useIdentity.ts';
import { Notice } from '../ui/Notice.tsx';
import { Section } from '../ui/Section.tsx';
import { Cards } from './Cards.tsx';
import { t } from './texts.ts';

export default function VerifyCardPage(): ReactElement {
  const { user } = useIdentity();
  return (
    <Page title={t('cards.verifyTitle')} className="flex flex-col gap-6">
      <h1 className="font-display text-3xl font-bold">{t('cards.verifyTitle')}</h1>
      {user.requires_credit_card_affidavit && (
        <Notice tone="warning">{t('barred.verification_requiredText')}</Notice>
      )}
      <Section title={t('cards.title')} description={t('cards.verifyText')}>
        <Cards />
      </Section>
    </Page>
  );
}
