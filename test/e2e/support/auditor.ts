// Steps that an auditor takes in many tests.

export const PASSPHRASE = 'a fictional passphrase';

export async function goToEvidence(page) {
  await page.locator('[data-verified="true"]').waitFor();
  await page.getByRole('navigation', { name: 'Screens' }).getByRole('button', { name: 'Evidence' }).click();
}

/** Selects a record, waits until its source has settled, and gives the viewer's state. */
export async function showRecord(page, id) {
  await page.getByLabel('Search by id').fill(id);
  await page
    .getByRole('listbox')
    .getByRole('option')
    .filter({ has: page.getByText(id, { exact: true }) })
    .first()
    .click();
  await page.getByRole('heading', { name: id, exact: true }).waitFor();
  return page
    .locator('[data-testid=source-viewer]:not([data-state=loading])')
    .filter({ visible: true })
    .getAttribute('data-state');
}

/** Answers the dialog that the first signature brings up. */
export async function createKey(page, name) {
  await page.getByLabel('Your name').fill(name);
  await page.getByLabel('Passphrase', { exact: true }).fill(PASSPHRASE);
  await page.getByLabel('Repeat the passphrase').fill(PASSPHRASE);
  await page.getByRole('button', { name: 'Create my key' }).click();
}

/** The share of a drawn page that is dark: near 0 for a blank page. */
export async function inkOn(page, number) {
  const canvas = page.locator(`.pdf-page[data-page="${number}"][data-drawn] canvas`).filter({ visible: true }).first();
  return canvas.evaluate((drawn) => {
    const copy = new OffscreenCanvas(drawn.width, drawn.height).getContext('2d');
    copy.drawImage(drawn, 0, 0);
    const { data } = copy.getImageData(0, 0, drawn.width, drawn.height);
    let dark = 0;
    for (let at = 0; at < data.length; at += 4)
      if (data[at + 3] > 0 && data[at] + data[at + 1] + data[at + 2] < 560) dark++;
    return dark / (data.length / 4);
  });
}
