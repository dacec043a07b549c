import { Search } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { decideAge, loadReviewQueue, searchRecords } from '#actors/verification/calls.ts';
import { RECORDS_PER_PAGE, type AgeReview } from '#protocol/verification/review-routes.ts';
import { formatDate } from '../../locales/format.ts';
import { useAction } from '../../shell/useAction.ts';
import { useIdentity } from '../../shell/useIdentity.ts';
import { useResource } from '../../shell/useResource.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { TextField } from '../../ui/Field.tsx';
import { valuesOf } from '../../ui/form-values.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Pager } from '../../ui/Pager.tsx';
import { Section } from '../../ui/Section.tsx';
import { Table } from '../../ui/Table.tsx';
import { t } from '../texts.ts';
import { Applications } from './Applications.tsx';
import { Evidence, Verdict } from './Verdict.tsx';

const none = (text: string): ReactElement => <p className="text-sm text-muted">{text}</p>;

function AgeDialog({ check, onClose }: { check: AgeReview; onClose: () => void }): ReactElement {
  const deciding = useAction(decideAge, onClose);
  return (
    <Dialog size="lg" title={check.username} description={t('review.agesLead')} onClose={onClose}>
      <div className="flex flex-col gap-5">
        <Evidence pictures={check.pictures} />
        <Verdict
          checks={['adult', 'face']}
          isBusy={deciding.isBusy}
          error={deciding.errorText}
          onDecide={(verdict) => deciding.run({ params: { id: check.id }, body: { verdict } })}
        />
      </div>
    </Dialog>
  );
}

function AgeChecks({
  checks,
  onChange,
}: {
  checks: AgeReview[];
  onChange: () => void;
}): ReactElement {
  const [opened, open] = useState<AgeReview>();
  const review = (check: AgeReview): ReactElement => (
    <Button size="sm" variant="secondary" onClick={() => open(check)}>
      {t('review.review')}
    </Button>
  );
  return (
    <Section title={t('review.ages')} description={t('review.agesLead')}>
      <Table
        label={t('review.agesList')}
        rows={checks}
        keyOf={({ id }) => id}
        empty={none(t('review.nothing'))}
        columns={[
          {
            title: t('username'),
            cell: ({ username }) => <span className="font-medium">{username}</span>,
          },
          { title: t('review.sent'), cell: ({ created_at }) => formatDate(created_at) },
          { title: t('actions'), hideTitle: true, align: 'end', cell: review },
        ]}
      />
      {opened && (
        <AgeDialog
          check={opened}
          onClose={() => {
            open(undefined);
            onChange();
          }}
        />
      )}
    </Section>
  );
}

function Records({ onChange }: { onChange: () => void }): ReactElement {
  const [body, setBody] = useState({ term: '', page: 1 });
  const found = useResource(searchRecords, { body });
  return (
    <Section title={t('review.records')} description={t('review.recordsLead')}>
      <form
        role="search"
        aria-label={t('review.records')}
        className="flex gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          setBody({ term: valuesOf(event.currentTarget).term ?? '', page: 1 });
        }}
      >
        <TextField
          hideLabel
          name="term"
          type="search"
          autoComplete="off"
          label={t('review.term')}
          placeholder={t('review.term')}
          className="flex-1"
        />
        <Button type="submit" variant="secondary" icon={Search} className="h-11!">
          {t('review.search')}
        </Button>
      </form>
      <Loaded resource={found}>
        {({ records, total }) => (
          <div>
            <Applications
              canExport
              label={t('review.recordsList')}
              rows={records}
              empty={none(t('review.noRecords'))}
              onChange={() => {
                found.reload();
                onChange();
              }}
            />
            <Pager
              page={body.page}
              total={total}
              perPage={RECORDS_PER_PAGE}
              onChange={(page) => setBody({ ...body, page })}
            />
          </div>
        )}
      </Loaded>
    </Section>
  );
}

export default function ReviewScreen(): ReactElement {
  const queue = useResource(loadReviewQueue, {});
  const { isAdmin } = useIdentity().user;
  const [decisions, setDecisions] = useState(0);
  return (
    <Loaded resource={queue}>
      {({ applications, age_checks }) => (
        <>
          <Section title={t('review.applications')} description={t('review.applicationsLead')}>
            <Applications
              label={t('review.applicationsList')}
              rows={applications}
              empty={none(t('review.nothing'))}
              onChange={() => {
                queue.reload();
                setDecisions(decisions + 1);
              }}
            />
          </Section>
          <AgeChecks checks={age_checks} onChange={queue.reload} />
          {isAdmin && <Records key={decisions} onChange={queue.reload} />}
        </>
      )}
    </Loaded>
  );
}
