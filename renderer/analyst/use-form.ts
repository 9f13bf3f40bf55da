import { useState, type Dispatch, type SetStateAction } from 'react';

type TextKey<Form> = { [Key in keyof Form]: string extends Form[Key] ? Key : never }[keyof Form];

export interface FormState<Form> {
  readonly form: Form;
  readonly setForm: Dispatch<SetStateAction<Form>>;
  readonly change: (part: Partial<Form>) => void;
  /** Ties a text field to one of the form's texts. */
  readonly text: (key: TextKey<Form>) => { value: string; onChange: (value: string) => void };
}

export function useForm<Form extends object>(empty: Form): FormState<Form> {
  const [form, setForm] = useState(empty);
  return {
    form,
    setForm,
    change: (part) => setForm((old) => ({ ...old, ...part })),
    text: (key) => ({ value: form[key] as string, onChange: (value) => setForm((old) => ({ ...old, [key]: value })) }),
  };
}
