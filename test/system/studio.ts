// Real pages in Chromium, on a server in this process whose clock is fake, so that every phase can be held and looked at.
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { webListener } from '../../server/http/listener.ts';
import { Connections } from '../../server/net/connections.ts';
import { eventually } from '../server/buzzline.ts';
import { House, NO_LIMITS } from '../server/house.ts';
import { launchChromium, PHONE, Tab } from './chromium.ts';

const SIZES = {
  phone: { small: [375, 553], tall: [390, 720], sideways: [740, 340] },
  laptop: { laptop: [1280, 720] },
  tv: { television: [1920, 1080] },
};
const DEVICES = {
  phone: PHONE,
  laptop: { viewport: { width: 1280, height: 720 } },
  tv: { viewport: { width: 1920, height: 1080 } },
};
// biome-ignore format: a list of names
const NAMES = [
  'Ann', 'Wilhelmina Fitzroy', 'Raj', 'Zoë', 'Mohammed', 'Kit', 'Grandma Josephine', 'Li Na', 'Oluwaseun', 'Tom', 'Priya', 'Maximilian',
  'Bea', 'Santiago', 'Noor', 'Ezra', 'Ingrid', 'Kwame', 'Yuki', 'Aoife', 'Dmitri', 'Fatima', 'Hugo', 'Isla', 'Jamal', 'Lucía', 'Mei',
  'Nikolai', 'Ottilie', 'Pablo', 'Quentin', 'Rosa',
];

/** With BUZZLINE_TEST_PICTURES set to a folder, every view that is checked is saved there. */
export class Studio {
  static async open(t, ...packs) {
    const studio = new Studio();
    studio.app = await House.install(t);
    for (const pack of packs) studio.app.addPack(pack);
    studio.chromium = await launchChromium();
    t.teardown(() => studio.chromium.close());
    return studio;
  }

  /** A server of its own, with nobody in it. */
  async server(t) {
    const house = await House.open(t, this.app, NO_LIMITS);
    const connections = new Connections(house.core.services, NO_LIMITS);
    const listener = await webListener(connections, { trustProxy: false, authors: 'off' });
    await once(listener.listen(0, '127.0.0.1'), 'listening');
    house.core.publicUrl = `http://127.0.0.1:${listener.address().port}`;
    const show = Object.assign(new Show(), { t, house, url: house.core.publicUrl, chromium: this.chromium });
    t.teardown(async () => {
      for (const { tab } of show.pages) await tab.page.context().close();
      connections.close();
      listener.close();
      const faults = [...house.logged, ...show.pages.flatMap(({ tab }) => tab.faults)];
      if (faults.length > 0) throw new Error(JSON.stringify(faults));
    });
    return show;
  }

  /**
   * A room of so many players, yet to start. The first has a `phone` and the second a `laptop`; there is a `tv`. Every
   * one of `players` can also `type`. With `host=on` the `host` has a phone too.
   */
  async room(t, words, count) {
    const show = await this.server(t);
    const [first, second, ...others] = NAMES.slice(0, count);
    const opener = await show.person(words.includes('host=on') ? 'Ms Okafor' : first, 'phone');
    await opener.type(`/new ${words}`);
    show.code = opener.session.state.room;
    show.players = words.includes('host=on') ? [await show.person(first, 'phone')] : [opener];
    if (second) show.players.push(await show.person(second, 'laptop'));
    for (const name of others) show.players.push(await show.house.player(name, { destination: show.code }));
    show.owner = opener;
    Object.assign(show, {
      host: words.includes('host=on') ? opener.tab : undefined,
      phone: show.players[0].tab,
      laptop: show.players[1]?.tab,
    });
    show.tv = await show.page('tv', `/tv/${show.code}`);
    await eventually('the television', () =>
      show.house.stateOf(show.code).members.some(({ role }) => role === 'screen'),
    );
    return show;
  }

  async match(t, words, count) {
    const show = await this.room(t, words, count);
    await show.owner.type('/start');
    return show;
  }
}

class Show {
  pages = [];

  /** The match's state, secrets and all, and its questions. */
  get state() {
    return this.house.stateOf(this.code).play?.match.game;
  }

  get deal() {
    this.house.stateOf(this.code);
    return JSON.parse(this.house.records.local.checkpoints.get(`deal:${this.code}`));
  }

  async page(device, address = '/', prepare = undefined) {
    const context = await this.chromium.newContext({ ...DEVICES[device], reducedMotion: 'reduce' });
    const tab = await Tab.open(context, this.url + address, prepare);
    this.pages.push({ device, tab });
    return tab;
  }

  async person(name, device) {
    const tab = await (await this.page(device, this.code ? `/r/${this.code}` : '/')).signIn(name);
    const session = this.house.registry.named(name);
    const type = async (...lines) => {
      for (const line of lines) {
        session.line(line);
        await this.settled();
      }
    };
    return { tab, session, type };
  }

  async wait(ms) {
    await this.house.wait(ms);
    await this.settled();
  }

  /** Lets time pass, a quarter of a second at a time, until something is so. */
  async until(isSo) {
    for (let steps = 0; !isSo(); steps++) {
      if (steps > 4000) throw new Error(`It never came to ${isSo}`);
      await this.house.wait(250);
    }
    await this.settled();
  }

  /** Until the server has dealt with every tap, and every page has drawn what it was sent. */
  async settled() {
    await this.house.settled();
    await eventually('the sessions', () => !this.house.registry.all().some(({ busy }) => busy));
    await this.house.settled();
    await Promise.all(this.pages.map(({ tab }) => tab.page.isClosed() || tab.page.evaluate(twoFrames)));
  }

  /**
   * At every size, each control and each element marked `data-essential` is wholly in view, and axe finds nothing serious.
   * `wanted` names the marks that must be there: a list for every page, or lists by `phone`, `laptop`, `tv` and `host`.
   */
  async check(moment, wanted = [], { axe = true } = {}) {
    await this.settled();
    const faults = [];
    for (const { device, tab } of this.pages.filter(({ tab }) => !tab.page.isClosed())) {
      const who = tab === this.host ? 'host' : device;
      const marks = Array.isArray(wanted) ? wanted : (wanted[who] ?? []);
      for (const mark of marks)
        await tab.page.locator(`[data-essential="${mark}"]`).first().waitFor({ state: 'attached' });
      for (const [size, [width, height]] of Object.entries(SIZES[device])) {
        await tab.page.setViewportSize({ width, height });
        await tab.page.evaluate(twoFrames);
        for (const fault of await tab.page.evaluate(outOfView, marks)) faults.push(`${who}, ${size}: ${fault}`);
        await this.#picture(tab, `${moment} ${who} ${size}`);
      }
      await tab.page.setViewportSize(DEVICES[device].viewport);
      if (axe && device !== 'laptop') faults.push(...(await tab.barriers()).map((barrier) => `${who}: ${barrier}`));
    }
    this.t.same(faults, [], moment);
  }

  async #picture({ page }, name) {
    const folder = process.env.BUZZLINE_TEST_PICTURES;
    if (!folder) return;
    fs.mkdirSync(folder, { recursive: true });
    await page.screenshot({ path: path.join(folder, `${name.replace(/\W+/g, '-')}.png`) });
  }
}

const twoFrames = 'new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))';

/** It runs in the page. With a sheet open, only the sheet counts. A list of any length is marked `data-scrolls`. */
function outOfView(marks) {
  const root = document.querySelector('dialog[open]') ?? document;
  const shown = [...root.querySelectorAll('[data-essential], .game button, .dock button, .dock input')].filter((each) =>
    each.checkVisibility(),
  );
  const faults = marks
    .filter((mark) => !shown.some(({ dataset }) => dataset.essential === mark))
    .map((mark) => `${mark} is hidden`);
  for (const element of shown) {
    const name = element.dataset.essential ?? `"${element.ariaLabel ?? element.textContent}"`;
    const box = element.getBoundingClientRect();
    const frames = [{ left: 0, top: 0, right: innerWidth, bottom: innerHeight }];
    for (let above = element.parentElement; above; above = above.parentElement) {
      if (getComputedStyle(above).overflow !== 'visible' || above.matches('.game'))
        frames.push(above.getBoundingClientRect());
      if (above.matches('dialog')) break;
    }
    const isOutside = frames.some(
      (frame) =>
        box.left < frame.left - 1 ||
        box.top < frame.top - 1 ||
        box.right > frame.right + 1 ||
        box.bottom > frame.bottom + 1,
    );
    const spills = element.scrollHeight > element.clientHeight + 3 || element.scrollWidth > element.clientWidth + 3;
    const onTop = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
    if (isOutside || box.width < 4 || box.height < 4) faults.push(`${name} is not wholly in view`);
    else if (spills && element.dataset.essential && !('scrolls' in element.dataset) && element.clientHeight > 0)
      faults.push(`${name} overflows`);
    else if (onTop && !element.contains(onTop) && !onTop.contains(element) && !onTop.closest('[data-covers]'))
      faults.push(`${name} is covered`);
  }
  return faults;
}
