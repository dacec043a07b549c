import type { ReactElement } from 'react';
import { Link, useParams } from 'react-router-dom';
import { Page } from '../shell/Page.tsx';
import { buttonClass } from '../ui/Button.tsx';
import { Card } from '../ui/Card.tsx';
import { FanList } from './FanList.tsx';
import { t } from './texts.ts';

export default function FansPage(): ReactElement {
  const { username = '' } = useParams();
  const title = t('fansTitle', { name: username });
  return (
    <Page title={title} className="flex flex-col gap-4">
      <div className="flex items-center justify-between gap-3">
        <h1 className="font-display text-2xl font-bold wrap-anywhere">{title}</h1>
        <Link to={`/${encodeURIComponent(username)}/fanclub`} className={buttonClass()}>
          {t('button')}
        </Link>
      </div>
      <Card className="px-4 py-2">
        <FanList key={username} username={username} />
      </Card>
    </Page>
  );
}
