import { useEffect, useState, type ReactElement } from 'react';
import { visible, visibleLines } from '../../core/platform/portable/text.js';
import { copyText } from '../bridge/files.js';
import { IconButton } from './button.js';

const COPIED_MS = 1500;

/** Users' text: disguising characters are spelt out, and its direction cannot reorder what is around it. */
export function Text({ children, lines }: { children: string | null | undefined; lines?: boolean }): ReactElement {
  return <bdi className="user-text">{(lines ? visibleLines : visible)(children ?? '')}</bdi>;
}

export function CopyButton({ text, label = 'Copy' }: { text: string; label?: string }): ReactElement {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), COPIED_MS);
    return () => clearTimeout(timer);
  }, [copied]);
  return (
    <IconButton
      small
      icon={copied ? 'check' : 'copy'}
      label={copied ? 'Copied' : label}
      onClick={(event) => {
        event.stopPropagation();
        void copyText(text).then(() => setCopied(true));
      }}
    />
  );
}

export function shortHash(value: string): string {
  return visible(value.replace(/^((?:\w+:)?[\w+/]{12})[\w+/=]{12,}([\w+/=]{4})$/, '$1…$2'));
}

export function withShortHashes(sentence: string): string {
  return sentence.replace(/\b[0-9a-f]{64}\b/g, shortHash);
}

export function Hash({ value, full, label }: { value: string; full?: boolean; label?: string }): ReactElement {
  return (
    <span className="hash">
      <code title={full ? undefined : visible(value)}>{full ? visible(value) : shortHash(value)}</code>
      <CopyButton text={value} label={label && `Copy the ${label}`} />
    </span>
  );
}
