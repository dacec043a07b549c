import { Heart } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { loadMemberships } from '#actors/fanclubs/calls.ts';
import { useResource } from '../shell/useResource.ts';
import { buttonClass } from '../ui/Button.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { EmptyState } from '../ui/States.tsx';
import { Membership } from './Membership.tsx';
import { t } from './texts.ts';

export default function MembershipsScreen(): ReactElement {
  const list = useResource(loadMemberships);
  return (
    <Loaded resource={list}>
      {(memberships) =>
        memberships.length === 0 ? (
          <EmptyState icon={Heart} title={t('membership.none')} text={t('membership.noneText')} />
        ) : (
          memberships.map((one) => (
            <Membership
              key={one.model.username}
              title={one.model.displayName}
              membership={one}
              onChange={list.reload}
              link={
                <Link to={`/${one.model.username}/fanclub`} className={buttonClass()}>
                  {t('button')}
                </Link>
              }
            />
          ))
        )
      }
    </Loaded>
  );
}
