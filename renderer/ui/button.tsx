import type { ComponentProps, ReactElement } from 'react';
import { Icon, type IconName } from './icon.js';

export function classes(...names: (string | false | null | undefined)[]): string {
  return names.filter(Boolean).join(' ');
}

interface ButtonProps extends ComponentProps<'button'> {
  readonly variant?: 'primary' | 'danger' | 'quiet';
  readonly small?: boolean;
  readonly icon?: IconName;
}

export function Button({ variant, small, icon, className, children, ...rest }: ButtonProps): ReactElement {
  return (
    <button type="button" className={classes('button', variant, small && 'small', className)} {...rest}>
      {icon && <Icon name={icon} size={small ? 14 : 16} />}
      {children}
    </button>
  );
}

export function IconButton({
  label,
  className,
  ...rest
}: ButtonProps & { icon: IconName; label: string }): ReactElement {
  return <Button className={classes('icon-only', className)} aria-label={label} title={label} {...rest} />;
}
