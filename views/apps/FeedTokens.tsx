import type { ReactElement } from 'react';
import { issueFeedToken, loadFeedTokens, revokeFeedToken } from '#actors/apps/calls.ts';
import { feedScope } from '#protocol/apps/routes.ts';
import { formatDate } from '../locales/format.ts';
import { useAction } from '../shell/useAction.ts';
import { useResource } from '../shell/useResource.ts';
import { Button } from '../ui/Button.tsx';
import { TextField } from '../ui/Field.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Section } from '../ui/Section.tsx';
import { Table } from '../ui/Table.tsx';
import { t } from './texts.ts';

export function FeedTokens(): ReactElement {
  const list = useResource(loadFeedTokens, {});
  const issue = useAction(issueFeedToken, list.reload);
  const revoke = useAction(revokeFeedToken, () => {
    issue.reset();
    list.reload();
  });
  const scope = issue.input?.body.scope;
  const failure = issue.errorText ?? revoke.errorText;
  return (
    <Section
      title={t('tools.title')}
      description={t('tools.about')}
      action={feedScope.options.map((one) => (
        <Button key={one} variant="secondary" onClick={() => issue.run({ body: { scope: one } })}>
          {t(`tools.new.${one}`)}
        </Button>
      ))}
    >
      {failure && <Notice tone="error">{failure}</Notice>}
      {scope && issue.output && (
        <TextField
          readOnly
          autoFocus
          label={t(`tools.issued.${scope}`)}
          value={
            (scope === 'overlay' ? `${location.origin}/broadcast/overlay#` : '') +
            issue.output.token
          }
          onFocus={({ target }) => target.select()}
        />
      )}
      <Loaded resource={list}>
        {({ tokens }) => (
          <Table
            label={t('tools.title')}
            rows={tokens}
            keyOf={({ id }) => id}
            empty={<p className="text-sm text-muted">{t('tools.none')}</p>}
            columns={[
              { title: t('tools.for'), cell: (row) => t(`tools.scope.${row.scope}`) },
              { title: t('tools.made'), cell: (row) => formatDate(row.created_at) },
              {
                ...{ title: t('tools.revoke'), hideTitle: true },
                align: 'end',
                cell: ({ id }) => (
                  <Button
                    size="sm"
                    variant="secondary"
                    onClick={() => revoke.run({ params: { id } })}
                  >
                    {t('tools.revoke')}
                  </Button>
                ),
              },
            ]}
          />
        )}
      </Loaded>
    </Section>
  );
}
