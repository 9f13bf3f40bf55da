import { useLayoutEffect, useState, type RefObject } from 'react';

interface Size {
  readonly width: number;
  readonly height: number;
}

/** The room inside an element. While it is hidden the last size stands, and a new object marks its return. */
export function useElementSize(ref: RefObject<HTMLElement | null>): Size {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = ref.current!;
    let wasHidden = false;
    const measure = (): void => {
      const { clientWidth: width, clientHeight: height } = element;
      const isBack = wasHidden;
      wasHidden = height === 0;
      if (height > 0)
        setSize((old) => (old.width === width && old.height === height && !isBack ? old : { width, height }));
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, [ref]);
  return size;
}
