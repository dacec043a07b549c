import { UserPlus } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { inviteModel, moveModel, offerTerms, releaseModel } from '#actors/studios/calls.ts';
import type { StudioModel, Terms } from '#protocol/studios/records.ts';
import { AskButton } from '../ledger/AskButton.tsx';
import { Nothing, RowActions, UsernameField } from '../ledger/parts.tsx';
import { Badge } from '../ui/Badge.tsx';
import { Section } from '../ui/Section.tsx';
import { Table } from '../ui/Table.tsx';
import { SubstudioField, TermsFields, type DeskProps } from './fields.tsx';
import { t } from './texts.ts';

type Values = Record<string, string>;

const COMPLIANCE_TONES = {
  none: 'neutral',
  pending: 'warning',
  approved: 'success',
  rejected: 'danger',
} as const;

const termsOf = (values: Values): Terms => ({
  cut_percent: Number(values.cut_percent),
  studio_pays: values.studio_pays === 'on',
});
const placeOf = (values: Values) => ({ substudio_id: Number(values.substudio_id) || null });
const wordsFor = ({ cut_percent, studio_pays }: Terms): string =>
  t(studio_pays ? 'terms.viaStudio' : 'terms.direct', { cut_percent });

function Standing({
  model: { compliance_status, is_suspended },
}: {
  model: StudioModel;
}): ReactNode {
  if (!compliance_status) return <Badge tone="info">{t('models.invited')}</Badge>;
  if (is_suspended) return <Badge tone="danger">{t('models.suspended')}</Badge>;
  return (
    <Badge tone={COMPLIANCE_TONES[compliance_status]}>{t(`compliance.${compliance_status}`)}</Badge>
  );
}

function Actions({ model, desk, onDone }: DeskProps & { model: StudioModel }): ReactElement {
  const { username, terms } = model;
  const params = { id: model.id };
  const ending = terms ? 'release' : 'withdraw';
  return (
    <RowActions>
      {desk.is_owner && terms && (
        <AskButton
          label={t('models.terms')}
          title={t('models.termsFor', { username })}
          confirmLabel={t('models.offer')}
          description={t('models.termsAbout')}
          command={offerTerms}
          request={(values) => ({ params, body: termsOf(values) })}
          onDone={onDone}
        >
          {(field) => <TermsFields {...{ field, terms }} />}
        </AskButton>
      )}
      {desk.is_owner && desk.substudios.length > 0 && (
        <AskButton
          label={t('models.move')}
          title={t('models.moveWhom', { username })}
          command={moveModel}
          request={(values) => ({ params, body: placeOf(values) })}
          onDone={onDone}
        >
          {() => <SubstudioField desk={desk} initial={model.substudio_id} />}
        </AskButton>
      )}
      <AskButton
        danger
        label={t(`models.${ending}`)}
        description={t(`models.${ending}About`, { username })}
        command={releaseModel}
        request={() => ({ params })}
        onDone={onDone}
      />
    </RowActions>
  );
}

export function Models({ desk, onDone }: DeskProps): ReactElement {
  const invite = (
    <AskButton
      variant="primary"
      size="md"
      icon={UserPlus}
      label={t('models.invite')}
      confirmLabel={t('models.send')}
      description={t('models.inviteAbout')}
      command={inviteModel}
      request={(values) => ({
        body: { username: values.username ?? '', terms: termsOf(values), ...placeOf(values) },
      })}
      onDone={onDone}
    >
      {(field) => (
        <>
          <UsernameField field={field} />
          <TermsFields field={field} />
          {desk.is_owner && desk.substudios.length > 0 && <SubstudioField desk={desk} />}
        </>
      )}
    </AskButton>
  );
  return (
    <Section
      title={desk.name}
      description={t(desk.is_partner ? 'models.aboutPartner' : 'models.about')}
      action={invite}
    >
      <Table
        label={t('models.title')}
        rows={desk.models}
        keyOf={(model) => model.id}
        empty={<Nothing>{t('models.none')}</Nothing>}
        columns={[
          {
            title: t('models.model'),
            cell: ({ username, is_online, substudio }) => (
              <>
                <Link to={`/${username}`} className="font-medium hover:underline">
                  {username}
                </Link>
                {is_online && (
                  <Badge tone="live" className="ml-2">
                    {t('models.live')}
                  </Badge>
                )}
                <p className="text-xs text-muted">{substudio}</p>
              </>
            ),
          },
          { title: t('models.standing'), cell: (model) => <Standing model={model} /> },
          {
            title: t('models.terms'),
            cell: ({ terms, offer }) => (
              <>
                {terms && wordsFor(terms)}
                {offer && (
                  <p className="text-xs text-muted">
                    {t('models.offered', { terms: wordsFor(offer) })}
                  </p>
                )}
              </>
            ),
          },
          {
            title: t('actions'),
            hideTitle: true,
            align: 'end',
            cell: (model) => <Actions {...{ model, desk, onDone }} />,
          },
        ]}
      />
    </Section>
  );
}
