import { useState } from 'react';

type TextKey<Form> = { [Key in keyof Form]: string extends Form[Key] ? Key : never }[keyof Form];

export interface FormState<Form> {
  readonly form: Form;
  readonly setForm: (next: (old: Form) => Form) => void;
  readonly change: (part: Partial<Form>) => void;
  /** Ties a text field to one of the form's texts. */
  readonly text: (key: TextKey<Form>) => { value: string; onChange: (value: string) => void };
}

export function formState<Form extends object>(form: Form, setForm: FormState<Form>['setForm']): FormState<Form> {
  return {
    form,
    setForm,
    change: (part) => setForm((old) => ({ ...old, ...part })),
    text: (key) => ({
      value: (form[key] as string | undefined) ?? '',
      onChange: (value) => setForm((old) => ({ ...old, [key]: value })),
    }),
  };
}

export function useForm<Form extends object>(empty: Form): FormState<Form> {
  return formState(...useState(empty));
}

/** One part of a form, as a form of its own. */
export function partOf<Form, Key extends keyof Form>(
  { form, setForm }: FormState<Form>,
  key: Key,
): FormState<Form[Key] & object> {
  type Part = Form[Key] & object;
  return formState(form[key] as Part, (next) => setForm((old) => ({ ...old, [key]: next(old[key] as Part) })));
}
