// A fictional certificate authority, timestamping authority and publisher, all made with openssl.
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const CONFIG = `
[ca]
default_ca = issuing
[issuing]
database = index.txt
new_certs_dir = .
rand_serial = yes
unique_subject = no
default_md = sha256
policy = names
[names]
commonName = supplied
[req]
distinguished_name = names
[authority]
basicConstraints = critical, CA:true
keyUsage = critical, keyCertSign
[last_authority]
basicConstraints = critical, CA:true, pathlen:0
keyUsage = critical, keyCertSign
[time]
extendedKeyUsage = critical, timeStamping
[time_not_critical]
extendedKeyUsage = timeStamping
[time_and_more]
extendedKeyUsage = critical, timeStamping, codeSigning
[documents]
keyUsage = digitalSignature, nonRepudiation
[server]
extendedKeyUsage = serverAuth
[tsa]
default_tsa = stamping
[stamping]
serial = serial.txt
signer_digest = sha256
default_policy = 1.2.3.4
digests = sha1, sha256, sha512
ess_cert_id_alg = sha256
`;

export function testAuthority(ws) {
  ws.write('pki/openssl.cnf', CONFIG);
  ws.write('pki/index.txt', '');
  ws.write('pki/serial.txt', '01\n');
  const options = { cwd: ws.path('pki'), env: { ...process.env, OPENSSL_CONF: 'openssl.cnf' }, stdio: 'pipe' };
  const openssl = (words, ...more) => execFileSync('openssl', [...words.split(' '), ...more], options);
  let files = 0;
  const keep = (bytes, extension) => ws.write(`pki/${++files}.${extension}`, bytes);
  const signedBy = ({ cert, key }) => ['-signer', cert, '-inkey', key];

  /** `profile` is a section above. With no issuer it is a root. `chain` is what it encloses in its signatures. */
  function certify(name, profile, issuer, { from = '20100101', to = '20900101', rsa } = {}) {
    const method = rsa ? `RSA -pkeyopt rsa_keygen_bits:${rsa}` : 'EC -pkeyopt ec_paramgen_curve:P-256';
    const key = keep(openssl(`genpkey -algorithm ${method}`), 'key');
    const request = keep(openssl('req -new -key', key, '-subj', `/CN=${name}`), 'csr');
    const by = issuer ? ['-cert', issuer.cert, '-keyfile', issuer.key] : ['-selfsign', '-keyfile', key];
    const terms = `-extensions ${profile} -startdate ${from}000000Z -enddate ${to}000000Z`;
    const pem = openssl(`ca -batch -notext ${terms} -in`, request, ...by).toString();
    const above = issuer?.pems ?? '';
    return { key, cert: keep(pem, 'pem'), pems: pem + above, chain: keep(above || pem, 'pem') };
  }

  const root = certify('Fictional Root', 'authority');
  const stamper = certify('Fictional Time', 'time', root);
  const request = (data, flags = '-sha256 -cert') =>
    keep(openssl(`ts -query ${flags} -data`, keep(data, 'bin')), 'tsq');
  const reply = (query, signer = stamper) =>
    keep(openssl('ts -reply -queryfile', query, ...signedBy(signer), '-chain', signer.chain), 'tsr');
  const token = (path) => openssl('ts -reply -token_out -in', path);
  const cms = (data, signer, flags) =>
    openssl(
      `cms -sign -binary -outform DER ${flags} -in`,
      keep(data, 'bin'),
      ...signedBy(signer),
      '-certfile',
      signer.chain,
    );

  return {
    root,
    stamper,
    certify,
    request,
    reply,
    token,
    cms,
    openssl,
    /** What `openssl ts` would refuse to make: a reply under any certificate, and of any day. */
    irregularReply(query, signer, day) {
      const info = openssl('cms -verify -noverify -inform DER -in', keep(token(reply(query)), 'der')).toString(
        'latin1',
      );
      const dated = Buffer.from(day ? info.replace(/\d{14}Z/, `${day}120000Z`) : info, 'latin1');
      const signed = cms(dated, signer, '-nodetach -cades -econtent_type id-smime-ct-TSTInfo');
      return keep(openssl('ts -reply -token_in -in', keep(signed, 'der')), 'tsr');
    },
    /** The reply with one bit of its signature changed. */
    spoil(path) {
      const bytes = readFileSync(path);
      bytes[bytes.length - 1] ^= 1;
      return keep(bytes, 'tsr');
    },
  };
}

/** `openssl ts -verify`, with certificates judged at `time`. */
export function opensslAccepts(reply, data, roots, time, ...more) {
  const at = String(Math.floor(Date.parse(time) / 1000));
  return (
    spawnSync('openssl', ['ts', '-verify', '-in', reply, '-data', data, '-CAfile', roots, '-attime', at, ...more])
      .status === 0
  );
}
