import type { ReactElement } from 'react';
import { loadReviewQueue } from '#actors/media/review.ts';
import { REVIEW_QUEUES } from '#protocol/media/upload-routes.ts';
import { useIdentity } from '#views/shell/useIdentity.ts';
import { useResource } from '#views/shell/useResource.ts';
import { Badge } from '#views/ui/Badge.tsx';
import { Loaded } from '#views/ui/Loaded.tsx';
import { Notice } from '#views/ui/Notice.tsx';
import { Pager } from '#views/ui/Pager.tsx';
import { TabPanel, Tabs } from '#views/ui/Tabs.tsx';
import { SearchBox } from '../SearchBox.tsx';
import { t } from '../texts.ts';
import { useQuery } from '../useQuery.ts';
import { HashLists } from './HashLists.tsx';
import { Queue } from './Queue.tsx';

export default function ReviewScreen(): ReactElement {
  const query = useQuery();
  const choices = useIdentity().user.isAdmin
    ? ([...REVIEW_QUEUES, 'hashes'] as const)
    : REVIEW_QUEUES;
  const tab = query.choice<(typeof choices)[number]>('status', choices);
  const status = tab === 'hashes' ? 'inReview' : tab;
  const queue = useResource(loadReviewQueue, {
    query: { status, page: query.page, username: query.text('q') },
  });
  const waiting: Partial<Record<string, number>> = queue.data?.waiting ?? {};
  const tabs = choices.map((value) => ({
    value,
    label: (
      <>
        {t(value === 'hashes' ? 'hashes.title' : `status.${value}`)}
        {!!waiting[value] && (
          <Badge tone={value === 'quarantined' ? 'danger' : 'accent'}>{waiting[value]}</Badge>
        )}
      </>
    ),
  }));

  return (
    <Tabs
      label={t('screens.review')}
      tabs={tabs}
      value={tab}
      onChange={(value) => query.set('status', value)}
    >
      <TabPanel value={tab} className="gap-4 pt-4">
        {tab === 'hashes' ? (
          <HashLists />
        ) : (
          <>
            <div className="flex">
              <SearchBox label={t('review.search')} />
            </div>
            {tab === 'quarantined' && <Notice tone="warning">{t('review.quarantine')}</Notice>}
            <Loaded resource={queue}>
              {({ files, total, per_page }) => (
                <>
                  <Queue files={files} onChange={queue.reload} />
                  <Pager
                    page={query.page}
                    total={total}
                    perPage={per_page}
                    onChange={(page) => query.set('page', page)}
                  />
                </>
              )}
            </Loaded>
          </>
        )}
      </TabPanel>
    </Tabs>
  );
}
