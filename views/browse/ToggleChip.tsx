import type { ComponentProps, ReactElement } from 'react';
import { chipClass } from './Chips.tsx';

export const toggled = <Value,>(values: Value[], value: Value): Value[] =>
  values.includes(value) ? values.filter((one) => one !== value) : [...values, value];

export function ToggleChip({
  isOn,
  ...button
}: { isOn: boolean } & ComponentProps<'button'>): ReactElement {
  return (
    <button
      type="button"
      aria-pressed={isOn}
      className={`${chipClass(isOn)} disabled:pointer-events-none disabled:opacity-50`}
      {...button}
    />
  );
}
