import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { leaveList } from '#actors/mailings/calls.ts';
import { AccountPage } from '../account/AccountPage.tsx';
import { useResource } from '../shell/useResource.ts';
import { buttonClass } from '../ui/Button.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { t } from './texts.ts';

export const LISTS_PATH = '/account/newsletters';

export function Leaving({ token }: { token: string }): ReactElement {
  return (
    <Loaded resource={useResource(leaveList, { query: { token: token.slice(0, 300) } })}>
      {({ list }) => (
        <AccountPage title={t('left')} lead={t('leftText', { list: t(`lists.${list}`) })}>
          <Link to={LISTS_PATH} className={buttonClass({ size: 'lg', className: 'w-full' })}>
            {t('choose')}
          </Link>
        </AccountPage>
      )}
    </Loaded>
  );
}
