// The declarations that apply to each element of a page, from its own style sheets and attributes.
import { compile } from 'css-select';
import { generate, parse, walk, type CssNode, type List } from 'css-tree';
import type { Htmlparser2TreeAdapterMap } from 'parse5-htmlparser2-tree-adapter';

export type HtmlElement = Htmlparser2TreeAdapterMap['element'];

/** By property. `uncertain` is set where a rule may or may not apply, or adds words of its own. */
export type Declared = ReadonlyMap<string, string>;

/** Linked sheets are not enclosed, so the names that sites commonly give to hidden and struck text stand in for them. */
const DEFAULTS = `
  head, script, style, template, title, datalist, select, textarea, iframe, object, video, audio, canvas, svg defs,
  noembed, noframes, dialog:not([open]), [hidden], .hidden, .hide, .d-none, .is-hidden, .invisible, .sr-only,
  .visually-hidden, .screen-reader-text { display: none }
  s, strike, .strike, .strikethrough, .strikeout, .struck, .deleted, .line-through, .text-decoration-line-through
    { text-decoration: line-through }
  sup { vertical-align: super }
  noscript, svg, details:not([open]) > :not(summary), [aria-hidden=true] { uncertain: yes }`;

const HIDING = /^(?:display|visibility|opacity|text-decoration(?:-line)?|content-visibility)$/;
const OF_INTEREST =
  /^(?:--|uncertain$|content|display|visibility|opacity|color|background|font|text-|vertical-align|position|left|right|top|margin|(?:max-)?(?:width|height)|overflow|clip|transform|filter|-webkit-text-fill|white-space)/;
const RANK = { default: -1e9, inline: 1e8, important: 1e9 };

interface Declaration {
  readonly property: string;
  readonly value: string;
  readonly rank: number;
}

interface Rule {
  readonly matches: (element: HtmlElement) => boolean;
  readonly declarations: readonly Declaration[];
}

function declarationsOf(block: List<CssNode>, rank: number): Declaration[] {
  return block.toArray().flatMap((node) => {
    if (node.type !== 'Declaration') return [];
    const property = node.property.toLowerCase();
    const value = generate(node.value).trim().toLowerCase();
    return OF_INTEREST.test(property) ? [{ property, value, rank: rank + (node.important ? RANK.important : 0) }] : [];
  });
}

function specificityOf(selector: CssNode): number {
  const weights: Partial<Record<CssNode['type'], number>> = {
    IdSelector: 1e4,
    ClassSelector: 100,
    AttributeSelector: 100,
    PseudoClassSelector: 100,
    TypeSelector: 1,
  };
  let sum = 0;
  walk(selector, (node) => void (sum += weights[node.type] ?? 0));
  return sum;
}

const UNCERTAIN = [{ property: 'uncertain', value: 'yes', rank: 0 }];
const hides = ({ property, value }: Declaration): boolean =>
  HIDING.test(property) &&
  /hidden|collapse|line-through|^0$/.test(property === 'display' && value === 'none' ? '0' : value);

function ruleOf(selector: string, declarations: readonly Declaration[], isCertain: boolean): Rule[] {
  const subject = selector.replace(/::?(?:before|after)$/i, '');
  const addsWords = declarations.some(({ property, value }) => property === 'content' && /["'].*[a-z]{2}/.test(value));
  if (subject !== selector ? !addsWords : !isCertain && !declarations.some(hides)) return [];
  try {
    const matches = compile<Htmlparser2TreeAdapterMap['node'], HtmlElement>(subject.replaceAll('&', '*') || '*');
    return [{ matches, declarations: isCertain && subject === selector ? declarations : UNCERTAIN }];
  } catch {
    // A selector of a state, such as :focus, or of part of an element, selects no text at rest.
    return [];
  }
}

function rulesOf(sheet: string, base: number): Rule[] {
  const rules: Rule[] = [];
  const visit = (nodes: List<CssNode>, isCertain: boolean): void =>
    nodes.forEach((node) => {
      if (node.type === 'Atrule' && node.block) {
        const always = node.name === 'layer' || /^(?:all|screen)$/i.test(node.prelude ? generate(node.prelude) : '');
        visit(node.block.children, isCertain && always);
      }
      if (node.type !== 'Rule' || node.prelude.type !== 'SelectorList') return;
      for (const selector of node.prelude.children) {
        const declarations = declarationsOf(node.block.children, base + specificityOf(selector));
        if (declarations.length > 0) rules.push(...ruleOf(generate(selector), declarations, isCertain));
      }
      visit(node.block.children, false);
    });
  const parsed = parse(sheet, { parseValue: false });
  if (parsed.type === 'StyleSheet') visit(parsed.children, true);
  return rules;
}

function ownDeclarations({ attribs: { style, color, bgcolor, text } }: HtmlElement): Declaration[] {
  const parsed = style ? parse(style, { context: 'declarationList', parseValue: false }) : undefined;
  const hints = Object.entries({ color: color ?? text, 'background-color': bgcolor });
  return [
    ...hints.flatMap(([property, value]) => (value ? [{ property, value: value.toLowerCase(), rank: -1 }] : [])),
    ...(parsed?.type === 'DeclarationList' ? declarationsOf(parsed.children, RANK.inline) : []),
  ];
}

export function cascadeOf(sheets: readonly string[]): (element: HtmlElement) => Declared {
  const rules = [...rulesOf(DEFAULTS, RANK.default), ...sheets.flatMap((sheet) => rulesOf(sheet, 0))];
  return (element) => {
    const applying = rules.filter((rule) => rule.matches(element)).flatMap((rule) => rule.declarations);
    const ranked = [...applying, ...ownDeclarations(element)].sort((a, b) => a.rank - b.rank);
    return new Map(ranked.map(({ property, value }) => [property, value]));
  };
}
