import { ArrowDown, ArrowUp } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { loadHomeSections, saveHomeSections } from '#actors/browse/member.ts';
import { MOST_HOME_SECTIONS, type HomeSection } from '#protocol/browse/member-routes.ts';
import { reword } from '../../locales/language.ts';
import { useAction } from '../../shell/useAction.ts';
import { useResource } from '../../shell/useResource.ts';
import { useSettings } from '../../shell/useSettings.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { t } from '../more-texts.ts';
import { ToggleChip, toggled } from '../ToggleChip.tsx';

interface StepProps {
  offered: HomeSection[];
  chosen: string[];
  onChange: (keys: string[]) => void;
}

function Choosing({ offered, chosen, onChange }: StepProps): ReactElement {
  return (
    <div className="flex flex-wrap gap-1.5">
      {offered.map(({ key, title }) => {
        const isChosen = chosen.includes(key);
        return (
          <ToggleChip
            key={key}
            isOn={isChosen}
            disabled={!isChosen && chosen.length >= MOST_HOME_SECTIONS}
            onClick={() => onChange(toggled(chosen, key))}
          >
            {reword(title)}
          </ToggleChip>
        );
      })}
    </div>
  );
}

function Ordering({ offered, chosen, onChange }: StepProps): ReactElement {
  const move = (key: string, to: number): void =>
    onChange(chosen.filter((one) => one !== key).toSpliced(Math.max(0, to), 0, key));
  return (
    <ol className="divide-y rounded-card border">
      {chosen.map((key, index) => {
        const title = reword(offered.find((one) => one.key === key)?.title ?? '');
        return (
          <li key={key} className="flex items-center py-1 pr-1 pl-4 font-medium">
            <span className="mr-auto">{title}</span>
            <IconButton
              icon={ArrowUp}
              label={t('home.up', { title })}
              onClick={() => move(key, index - 1)}
            />
            <IconButton
              icon={ArrowDown}
              label={t('home.down', { title })}
              onClick={() => move(key, index + 1)}
            />
          </li>
        );
      })}
    </ol>
  );
}

export default function HomeWizard({ onClose }: { onClose: () => void }): ReactElement {
  const { values, save } = useSettings();
  const sections = useResource(loadHomeSections, values.browse_gender_hide);
  const [isOrdering, setOrdering] = useState(false);
  const [draft, setDraft] = useState<string[]>();
  const offered = sections.data?.sectionList ?? [];
  const chosen =
    draft ??
    sections.data?.chosenList.filter((key) => offered.some((one) => one.key === key)) ??
    [];
  const Step = isOrdering ? Ordering : Choosing;
  const saving = useAction(saveHomeSections, onClose);

  const footer = isOrdering ? (
    <>
      <Button variant="secondary" onClick={() => setOrdering(false)}>
        {t('home.back')}
      </Button>
      <Button busy={saving.isBusy} onClick={() => saving.run(chosen)}>
        {t('home.save')}
      </Button>
    </>
  ) : (
    <>
      {values.home_layout === 'custom' && (
        <Button
          variant="secondary"
          onClick={() => {
            save({ home_layout: 'classic' });
            onClose();
          }}
        >
          {t('home.classic')}
        </Button>
      )}
      <Button disabled={chosen.length === 0} onClick={() => setOrdering(true)}>
        {t('home.next')}
      </Button>
    </>
  );
  const step = isOrdering ? 'order' : 'choose';
  return (
    <Dialog
      size="lg"
      title={t(`home.${step}`)}
      description={t(`home.${step}Text`, { most: MOST_HOME_SECTIONS })}
      onClose={onClose}
      footer={footer}
    >
      <Loaded resource={sections}>
        {() => <Step offered={offered} chosen={chosen} onChange={setDraft} />}
      </Loaded>
    </Dialog>
  );
}
