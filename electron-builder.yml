# Read by `npm run package`. docs/installing.md says which of these targets have been run.
appId: app.tieout.desktop
productName: Tieout
copyright: Copyright © The Tieout contributors
artifactName: Tieout-${version}-${os}-${arch}.${ext}
icon: resources/icon.png
publish: null

directories:
  output: release

# package.json's own `main` is the library.
extraMetadata:
  main: dist/main/desktop/main.js

# better-sqlite3 ships N-API binaries that Electron loads as they are.
npmRebuild: false
asar: true
asarUnpack:
  - '**/*.node'
electronLanguages:
  - en-US
  - en

files:
  - dist/**
  - resources/**
  - LICENSE
  - '!resources/**/*.{ts,svg}'
  - '!dist/main/cli'
  - '!**/*.{map,d.ts,d.mts,d.cts,partial}'
  - '!**/node_modules/commander/**'
  - '!dist/vendor/better-sqlite3/prebuilds/!(${platform}-${arch}.node)'
  # Only Node 20 needs this driver.
  - '!dist/vendor/@photostructure'
  - '!**/node_modules/pdfkit/js/pdfkit.{browser.mjs,standalone.js}'
  - '!**/node_modules/fontkit/src/**'

electronFuses:
  runAsNode: false
  # Tieout sets no cookies, and with this on macOS would ask for the keychain at launch.
  enableCookieEncryption: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  # Flipping a fuse breaks the signature without which Apple silicon will not start the app.
  resetAdHocDarwinSignature: true

win:
  target:
    - nsis
    - portable
# Neither Windows build needs an administrator.
nsis:
  artifactName: Tieout-${version}-windows-setup.${ext}
  oneClick: false
  perMachine: false
  allowToChangeInstallationDirectory: true
portable:
  # `true` unpacks each launch to a folder of its own. With any other value, `false` included, a second launch deletes
  # the files of the first.
  unpackDirName: true
  artifactName: Tieout-${version}-windows-portable.${ext}

mac:
  minimumSystemVersion: '13.0'
  category: public.app-category.business
  target:
    - target: dmg
      arch: [arm64, x64]

linux:
  category: Office
  executableName: tieout-desktop
  maintainer: The Tieout contributors
  synopsis: Check sealed audit evidence offline
  target:
    - AppImage
    - tar.gz
# The default is --no-sandbox.
appImage:
  executableArgs: []
