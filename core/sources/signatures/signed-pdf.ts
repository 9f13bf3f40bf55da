// A PDF's signature fields, reached from its catalog as a viewer reaches them: a signature that merely lies in the file
// is not one. pdf.js's own list is not used, since it silently drops a signature whose range is wrong.
import { hash } from 'node:crypto';
import { parseInstant } from '../../platform/portable/time.js';
import { pdfjs, type Untyped } from '../pdf/page/pdfjs-core.js';
import type { Outline } from './added-content.js';

export interface SignatureField {
  readonly name: string;
  /** Its SubFilter: `adbe.pkcs7.detached`. */
  readonly method: string;
  readonly range: readonly number[];
  /** Undefined in an encrypted file, where pdf.js decrypts it although it is not encrypted. */
  readonly contents: Uint8Array | undefined;
  /** By the signer's own clock. */
  readonly time: string | null;
}

const isDict = (value: Untyped): boolean => typeof value?.getRaw === 'function';
const isRef = (value: Untyped): boolean => typeof value?.num === 'number';
const listOf = (value: Untyped): Untyped[] => (Array.isArray(value) ? value : []);
const textOf = (value: Untyped): string => (typeof value === 'string' ? value : '');

function fieldName(text: string): string {
  const bytes = Buffer.from(text, 'latin1');
  return text.startsWith('\xfe\xff') ? new TextDecoder('utf-16be').decode(bytes) : text;
}

/** D:20130725120023-04'00' */
function instantOf(date: string): string | null {
  const [, year, month, day, hour, minute, second = '00', zone = ''] =
    /^(?:D:)?(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)?([+-][\d']+)?/.exec(date) ?? [];
  return parseInstant(`${year}-${month}-${day}T${hour}:${minute}:${second}${zone.replaceAll("'", '')}`) ?? null;
}

export class SignedPdf {
  readonly fields: SignatureField[] = [];
  private readonly pages: Untyped[] = [];
  private readonly digests = new Map<string, string>();
  private readonly xref: Untyped;

  private constructor(document: Untyped) {
    this.xref = document.xref;
  }

  static async open(bytes: Uint8Array): Promise<SignedPdf> {
    const manager = new pdfjs.LocalPdfManager({ source: bytes, docId: 'd', evaluatorOptions: {}, handler: {} });
    await manager.initDocument(false).catch(() => manager.initDocument(true));
    const pdf = new SignedPdf(manager.pdfDocument);
    const count = await manager.ensureDoc('numPages');
    for (let page = 0; page < count; page++) pdf.pages.push(await manager.getPage(page));
    pdf.findFields();
    return pdf;
  }

  outline(): Outline {
    const { root, trailer } = this.xref;
    const names: string[] = [...root.getKeys()].filter((name) => name !== 'Pages');
    const parts = new Map(names.map((name) => [name, this.digest(root.getRaw(name))]));
    const pages = this.pages.map((page) => {
      const annotations = this.annotationsOf(page);
      return {
        content: this.digest([this.entries(page.pageDict, 'Annots'), page.resources, page.view, page.rotate]),
        annotations: this.digest(annotations.filter((each) => !this.isSignatureField(each))),
        signatures: this.digest(annotations.filter((each) => this.isSignatureField(each))),
      };
    });
    return { pages, parts: parts.set('Info', this.digest(trailer.getRaw('Info'))) };
  }

  private annotationsOf({ pageDict }: Untyped): Untyped[] {
    return listOf(pageDict.get('Annots'))
      .map((each) => this.xref.fetchIfRef(each))
      .filter(isDict);
  }

  private isSignatureField(field: Untyped): boolean {
    return (field.get('FT') ?? field.get('Parent')?.get?.('FT'))?.name === 'Sig';
  }

  private findFields(): void {
    const top = listOf(this.xref.root.get('AcroForm')?.get?.('Fields')).map((each) => this.xref.fetchIfRef(each));
    const fields = new Set([...top, ...this.pages.flatMap((page) => this.annotationsOf(page))]);
    const values = new Set();
    // A set's iterator goes on to what is added meanwhile, and meets nothing twice.
    for (const field of fields) {
      if (!isDict(field)) continue;
      for (const kid of listOf(field.get('Kids'))) fields.add(this.xref.fetchIfRef(kid));
      const value = field.get('V');
      if (!this.isSignatureField(field) || !isDict(value) || values.has(value)) continue;
      values.add(value);
      this.fields.push({
        name: fieldName(textOf(field.get('T'))),
        method: value.get('SubFilter')?.name ?? '',
        range: listOf(value.getArray('ByteRange')),
        contents: this.xref.encrypt ? undefined : Buffer.from(textOf(value.get('Contents')), 'latin1'),
        time: instantOf(textOf(value.get('M'))),
      });
    }
  }

  private entries(dict: Untyped, except?: string): Untyped[] {
    const keys: string[] = [...dict.getKeys()].filter((key) => key !== 'Parent' && key !== except);
    return keys.sort().map((key) => [key, dict.getRaw(key)]);
  }

  /** Of a value and all that it refers to, short of a page or the catalog, which would bring in everything. */
  private digest(value: Untyped): string {
    if (isRef(value)) {
      const key = String(value);
      if (!this.digests.has(key)) {
        this.digests.set(key, key);
        const target = this.xref.fetch(value);
        const isHub = isDict(target) && ['Page', 'Pages', 'Catalog'].includes(target.get('Type')?.name);
        if (!isHub) this.digests.set(key, this.digest(target));
      }
      return this.digests.get(key)!;
    }
    if (Array.isArray(value)) return hash('sha256', value.map((item) => this.digest(item)).join());
    if (isDict(value)) return this.digest(this.entries(value));
    if (!isDict(value?.dict)) return JSON.stringify(value ?? null);
    let stored = value;
    while (stored.stream) stored = stored.stream;
    return this.digest([value.dict, hash('sha256', stored.bytes.subarray(stored.start, stored.end))]);
  }
}
