import { Building2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { loadDesk, openStudio } from '#actors/studios/calls.ts';
import { studioEvents } from '#protocol/studios/events.ts';
import { AskButton } from '../ledger/AskButton.tsx';
import { PathTabs } from '../ledger/PathTabs.tsx';
import { useLive } from '../shell/useLive.ts';
import { useResource } from '../shell/useResource.ts';
import { Loaded } from '../ui/Loaded.tsx';
import { EmptyState } from '../ui/States.tsx';
import { NameField } from './fields.tsx';
import { Models } from './Models.tsx';
import { Report } from './Report.tsx';
import { Substudios } from './Substudios.tsx';
import { t } from './texts.ts';

const CHANGES = [studioEvents.models];

export default function DeskScreen(): ReactElement {
  const resource = useResource(loadDesk, {});
  const onDone = resource.reload;
  useLive(CHANGES, onDone);

  return (
    <Loaded resource={resource}>
      {({ studio: desk }) =>
        desk ? (
          <PathTabs
            label={t('title')}
            tabs={[
              {
                value: 'models',
                label: t('models.title'),
                content: <Models {...{ desk, onDone }} />,
              },
              { value: 'report', label: t('report.title'), content: <Report /> },
              {
                value: 'substudios',
                label: t('subs.title'),
                content: <Substudios {...{ desk, onDone }} />,
              },
            ]}
          />
        ) : (
          <EmptyState icon={Building2} title={t('open.title')} text={t('open.about')}>
            <AskButton
              variant="primary"
              size="md"
              label={t('open.button')}
              command={openStudio}
              request={({ name = '' }) => ({ body: { name } })}
              onDone={onDone}
            >
              {(field) => <NameField field={field} />}
            </AskButton>
          </EmptyState>
        )
      }
    </Loaded>
  );
}
