import { Pencil, Plus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { loadAgeRules } from '#actors/verification/calls.ts';
import { AGE_METHODS } from '#protocol/verification/age-routes.ts';
import {
  EVERYWHERE,
  type AgeRule,
  type AgeRuleTable,
} from '#protocol/verification/age-rule-routes.ts';
import { useResource } from '../../shell/useResource.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button, IconButton } from '../../ui/Button.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Section } from '../../ui/Section.tsx';
import { Table } from '../../ui/Table.tsx';
import { formatDay } from '../days.ts';
import { LocationCredit } from '../places.tsx';
import { t } from '../texts.ts';
import { RuleDialog, type RuleDraft } from './RuleDialog.tsx';

const TONES = { verify: 'info', block: 'danger', open: 'warning' } as const;

const nameOf = ({ place, name }: AgeRule): string =>
  place === EVERYWHERE ? t('rules.everywhere') : name;

function Terms({ rule, table }: { rule: AgeRule; table: AgeRuleTable }): ReactElement {
  const { action, methods, valid_minutes, effective_on, review_on } = rule;
  const isStuck =
    action === 'verify' && !methods.some((method) => table.working_methods.includes(method));
  return (
    <div className="flex flex-wrap gap-1 max-sm:justify-end">
      <Badge tone={TONES[action]}>{t(`rules.actions.${action}`)}</Badge>
      {valid_minutes && <Badge>{t('rules.validFor', { count: valid_minutes })}</Badge>}
      {effective_on > table.today && (
        <Badge>{t('rules.starts', { date: formatDay(effective_on) })}</Badge>
      )}
      {review_on && review_on <= table.today && (
        <Badge tone="warning">{t('rules.reviewDue')}</Badge>
      )}
      {isStuck && <Badge tone="danger">{t('rules.noProvider')}</Badge>}
    </div>
  );
}

function Rules({ table, onChange }: { table: AgeRuleTable; onChange: () => void }): ReactElement {
  const [editing, edit] = useState<RuleDraft>();
  const { rules, working_methods, guests_may_watch, geoip_built_at, today } = table;
  const fresh: RuleDraft = {
    ...{ place: '', effective_on: today, action: 'verify', methods: working_methods },
    ...{ valid_minutes: null, notice: '', source: '', review_on: null },
  };
  return (
    <>
      <Notice tone="warning">{t('rules.disclaimer')}</Notice>
      {guests_may_watch && <Notice>{t('rules.guestsMayWatch')}</Notice>}
      <Section
        title={t('rules.providers')}
        description={
          geoip_built_at
            ? t('rules.geoip', { date: formatDay(geoip_built_at) })
            : t('rules.noGeoip')
        }
      >
        <ul className="grid gap-x-8 gap-y-2 text-sm sm:grid-cols-2">
          {AGE_METHODS.map((method) => (
            <li key={method} className="flex justify-between gap-2">
              {t(`methods.${method}.name`)}
              {working_methods.includes(method) ? (
                <Badge tone="success">{t('rules.on')}</Badge>
              ) : (
                <Badge>{t('rules.off')}</Badge>
              )}
            </li>
          ))}
        </ul>
        <LocationCredit />
      </Section>
      <Section
        title={t('rules.title')}
        description={t('rules.lead')}
        action={
          <Button icon={Plus} onClick={() => edit(fresh)}>
            {t('rules.add')}
          </Button>
        }
      >
        <Table
          label={t('rules.screen')}
          rows={rules}
          keyOf={({ id }) => id}
          empty={null}
          columns={[
            {
              title: t('rules.place'),
              cell: (rule) => <span className="font-medium">{nameOf(rule)}</span>,
            },
            { title: t('rules.action'), cell: (rule) => <Terms {...{ rule, table }} /> },
            {
              title: t('rules.methods'),
              cell: ({ action, methods }) => (
                <span className="text-xs text-muted">
                  {action === 'verify'
                    ? methods.map((method) => t(`methods.${method}.name`)).join(', ')
                    : '–'}
                </span>
              ),
            },
            {
              title: t('actions'),
              hideTitle: true,
              align: 'end',
              cell: (rule) => (
                <IconButton
                  size="sm"
                  icon={Pencil}
                  label={t('rules.editFor', { name: nameOf(rule) })}
                  onClick={() => edit(rule)}
                />
              ),
            },
          ]}
        />
      </Section>
      {editing && (
        <RuleDialog
          rule={editing}
          onClose={() => {
            edit(undefined);
            onChange();
          }}
        />
      )}
    </>
  );
}

export default function AgeRulesScreen(): ReactElement {
  const rules = useResource(loadAgeRules, {});
  return (
    <Loaded resource={rules}>{(table) => <Rules table={table} onChange={rules.reload} />}</Loaded>
  );
}
