import { BookOpen } from 'lucide-react';
import { tipMenu } from '#protocol/apps/catalogue/tip-menu.ts';
import { TokenAmount } from '../../ui/TokenAmount.tsx';
import { defineLook } from '../look.ts';

export default defineLook(tipMenu, BookOpen, function TipMenu({ options, onPick }) {
  return (
    <ul className="-m-2">
      {options.map((option) => (
        <li key={option.value}>
          <button
            type="button"
            disabled={!onPick}
            onClick={() => onPick?.(option)}
            className="flex w-full items-center gap-2 rounded-control p-2.5 text-left text-sm enabled:cursor-pointer enabled:hover:bg-soft"
          >
            <span className="min-w-0 wrap-anywhere">{option.label}</span>
            <span className="min-w-4 flex-1 border-b border-dotted border-line-strong" />
            <TokenAmount amount={option.price ?? 0} />
          </button>
        </li>
      ))}
    </ul>
  );
});
