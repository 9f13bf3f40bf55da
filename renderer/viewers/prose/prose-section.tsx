// A long document is drawn a section at a time, as each comes near the screen.
import { useEffect, useRef, useState, type ReactElement } from 'react';
import type { Block, Span } from '../../../core/sources/passages/portable/document.js';
import { ProseBlocks, type Markup } from './prose-blocks.js';

const SECTION_PX = 2500;
const [LINE_PX, LINE_CHARS, GAP_PX] = [22, 80, 8];

export interface Section extends Span {
  readonly blocks: readonly Block[];
  /** A guess, until it is drawn. */
  readonly height: number;
}

export function sectionsOf(blocks: readonly Block[]): Section[] {
  const sections: Section[] = [];
  let [first, height] = [0, 0];
  blocks.forEach(({ start, end }, at) => {
    height += Math.ceil((end - start) / LINE_CHARS) * LINE_PX + GAP_PX;
    if (height < SECTION_PX && at < blocks.length - 1) return;
    sections.push({ start: blocks[first].start, end, blocks: blocks.slice(first, at + 1), height });
    [first, height] = [at + 1, 0];
  });
  return sections;
}

interface Props {
  readonly section: Section;
  readonly markup: Markup;
  /** It is about to be scrolled to. */
  readonly isWanted: boolean;
}

export function ProseSection({ section, markup, isWanted }: Props): ReactElement {
  const element = useRef<HTMLDivElement>(null);
  const [isNear, setNear] = useState(false);
  const [height, setHeight] = useState(section.height);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => {
        const { isIntersecting, boundingClientRect: box } = entries.at(-1)!;
        setNear(isIntersecting);
        if (box.height > 0) setHeight(box.height);
      },
      { root: element.current!.parentElement, rootMargin: '100% 0px' },
    );
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, []);
  const isDrawn = isNear || isWanted;
  return (
    <div ref={element} className="prose-section" style={isDrawn ? undefined : { height }}>
      {isDrawn && <ProseBlocks blocks={section.blocks} markup={markup} />}
    </div>
  );
}
