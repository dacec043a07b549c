import { Bot } from 'lucide-react';
import type { ReactElement } from 'react';
import { useSearchParams } from 'react-router-dom';
import { loadPersonas } from '#actors/ai/calls.ts';
import { personaList, personaSort } from '#protocol/ai/records.ts';
import { ErrorPage } from '../shell/ErrorPage.tsx';
import { Page } from '../shell/Page.tsx';
import { useApp } from '../shell/useApp.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { useResource } from '../shell/useResource.ts';
import { Button } from '../ui/Button.tsx';
import { SelectField } from '../ui/Field.tsx';
import { Pager } from '../ui/Pager.tsx';
import { EmptyState, ErrorState, LoadingState } from '../ui/States.tsx';
import { Switch } from '../ui/Toggles.tsx';
import { PersonaGrid } from './PersonaGrid.tsx';
import { t } from './texts.ts';

function Personas(): ReactElement {
  const app = useApp();
  const mustVerify = useIdentity().user.ageVerification.required;
  const [search, setSearch] = useSearchParams();
  const url = personaList.safeParse(search.get('list')).data ?? 'all';
  const sort = personaSort.safeParse(search.get('sort')).data ?? 'popular';
  const nsfw = search.get('nsfw') === '1' && !mustVerify ? '1' : '0';
  const p = Number(search.get('p')) || 1;
  const choose = (change: Record<string, string>): void =>
    setSearch({ list: url, sort, nsfw, ...change });
  const { data, error, isFailed, reload } = useResource(loadPersonas, {
    params: { url },
    query: { p, sort, nsfw },
  });

  return (
    <Page title={t('title')} layout="wide" className="flex flex-1 flex-col gap-4">
      <div>
        <h1 className="font-display text-2xl font-bold sm:text-3xl">{t('title')}</h1>
        <p className="mt-1 text-sm text-muted">{t('intro')}</p>
      </div>
      <div className="flex flex-wrap items-center gap-x-5 gap-y-3">
        <div role="group" aria-label={t('lists.label')} className="mr-auto flex gap-1.5">
          {personaList.options.map((list) => (
            <Button
              key={list}
              size="sm"
              aria-pressed={list === url}
              variant={list === url ? 'primary' : 'secondary'}
              onClick={() => choose({ list })}
            >
              {t(`lists.${list}`)}
            </Button>
          ))}
        </div>
        <Switch
          label={t('showAdult')}
          checked={nsfw === '1'}
          onChange={({ target }) =>
            mustVerify
              ? app.openModal({ name: 'ageVerification' })
              : choose({ nsfw: target.checked ? '1' : '0' })
          }
        />
        <SelectField
          hideLabel
          label={t('sorts.label')}
          value={sort}
          onChange={({ target }) => choose({ sort: target.value })}
        >
          {personaSort.options.map((option) => (
            <option key={option} value={option}>
              {t(`sorts.${option}`)}
            </option>
          ))}
        </SelectField>
      </div>
      {isFailed && <ErrorState title={t('loadFailed')} error={error} onRetry={reload} />}
      {!data && !isFailed && <LoadingState />}
      {data?.userList.length === 0 && <EmptyState icon={Bot} title={t('empty')} />}
      {data && (
        <>
          <PersonaGrid personas={data.userList} />
          <Pager
            page={p}
            total={data.totalCount}
            perPage={data.perPageCount}
            onChange={(page) => choose({ p: String(page) })}
          />
        </>
      )}
    </Page>
  );
}

export default function AiPage(): ReactElement {
  return useApp().config().hasAi ? <Personas /> : <ErrorPage />;
}
