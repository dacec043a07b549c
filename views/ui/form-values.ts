/** A form's named fields. A ticked box is "on", and an unticked one is absent. */
export const valuesOf = (form: HTMLFormElement): Record<string, string> =>
  Object.fromEntries(new FormData(form)) as Record<string, string>;
