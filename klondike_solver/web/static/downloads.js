// The large files of a static site, and the copy of the site that the browser keeps for next time.

/**
 * @typedef {{url: string, size: number}} Download
 * @typedef {{hashes: Record<string, string>, downloads: Record<string, Download>}} Site
 * @typedef {Record<string, Blob>} Files By name.
 */

const PATIENCE_MS = 20000;
const HOME = new URL(".", location.href).href;
const VERSION = `${document.documentElement.dataset.version}`;

/** @param {string} url */
const absolute = (url) => new URL(url, HOME).href;

async function pageFromHost() {
  const response = await fetch(location.pathname, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) });
  return response.text();
}

/** Whether some text is the whole page of this very export. */
const isOwnPage = (text = "") => text.includes(VERSION) && text.includes("</html>");

/** It says what went wrong in words for the player. */
export class StartError extends Error {}

export class Downloads {
  /** @type {Promise<Cache | null>} A browser has none for a page that came by plain HTTP. */
  #cache = (async () => caches.open(`klondike ${HOME}`))().catch(() => null);
  /** @type {Promise<void>[]} */
  #storing = [];
  #site;
  #snapshotUrl;

  /** @param {Site} site */
  constructor(site) {
    this.#site = site;
    // A snapshot holds only for the same export, in the same browser.
    this.#snapshotUrl = `snapshot?${encodeURIComponent(VERSION + navigator.userAgent)}`;
  }

  /**
   * Every file that the solver needs. Each is kept as it arrives, so a second try goes on from there.
   * @param {boolean} usesSnapshot Whether to add any `snapshot` that has been kept.
   * @param {(share: number) => void} onProgress
   * @returns {Promise<Files>}
   */
  async fetchAll(usesSnapshot, onProgress) {
    const downloads = Object.entries(this.#site.downloads);
    const total = downloads.reduce((sum, [, { size }]) => sum + size, 0);
    const stopper = new AbortController();
    let arrived = 0;
    let timer = 0;

    /** @param {number} bytes */
    function count(bytes) {
      arrived += bytes;
      onProgress(Math.min(arrived / total, 1));
      clearTimeout(timer);
      timer = setTimeout(() => stopper.abort(), PATIENCE_MS);
    }

    /** @param {[string, Download]} entry */
    const fileFor = async ([name, download]) => {
      const kept = await this.#kept(download.url);
      count(kept?.size ?? 0);
      if (kept) return [name, kept];
      const file = await fetched(name, download, count, stopper.signal);
      const storing = this.#cache.then((cache) => cache?.put(download.url, new Response(file)));
      storing.catch(console.warn);
      this.#storing.push(storing);
      return [name, file];
    };

    try {
      const files = Object.fromEntries(await Promise.all(downloads.map(fileFor)));
      return usesSnapshot ? { ...files, snapshot: await this.#kept(this.#snapshotUrl) } : files;
    } finally {
      clearTimeout(timer);
      stopper.abort();
    }
  }

  /** @param {string} url */
  async #kept(url) {
    try {
      return await (await (await this.#cache)?.match(url))?.blob();
    } catch {
      return undefined;
    }
  }

  /**
   * Keep the site for use offline, now that the solver has started. Say whether it is kept.
   * @param {Blob} [snapshot] A new one.
   */
  async keep(snapshot) {
    const cache = await this.#cache;
    if (!cache) return false;
    const [isWhole] = await Promise.all([this.#keepFiles(cache), navigator.serviceWorker.register("service_worker.js")]);
    if (snapshot) await cache.put(this.#snapshotUrl, new Response(snapshot));
    await navigator.serviceWorker.ready;
    return isWhole;
  }

  /**
   * The page goes in last, so an earlier export stays whole until this one is.
   * @param {Cache} cache
   */
  async #keepFiles(cache) {
    const { hashes, downloads } = this.#site;
    const kept = (await cache.keys()).map(({ url }) => url);
    const missing = Object.keys(hashes).filter((path) => !kept.includes(absolute(path)));
    const isNew = !isOwnPage(await (await cache.match(HOME))?.text());
    const [page] = await Promise.all([
      isNew && pageFromHost(),
      cache.addAll(missing.map((path) => new Request(path, { integrity: hashes[path] }))),
      ...this.#storing,
    ]);
    if (page !== false) {
      if (!isOwnPage(page)) return false; // there is a newer export already
      await cache.put(HOME, new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
    }
    const wanted = [HOME, this.#snapshotUrl, ...Object.keys(hashes), ...Object.values(downloads).map(({ url }) => url)];
    const stale = kept.filter((url) => !wanted.map(absolute).includes(url));
    await Promise.all(stale.map((url) => cache.delete(url)));
    return true;
  }

  async forgetSnapshot() {
    await (await this.#cache)?.delete(this.#snapshotUrl);
  }

  /** After a start that failed, so that the next has fresh files. If the host is out of reach, they stay. */
  async forgetFiles() {
    const cache = await this.#cache;
    const [page] = await Promise.allSettled([pageFromHost(), ...this.#storing]);
    if (page.status === "rejected") return;
    await Promise.all(Object.values(this.#site.downloads).map(({ url }) => cache?.delete(url)));
  }
}

/**
 * Download one file. The size of a file on a CDN is only an estimate, so it is not checked.
 * @param {string} name
 * @param {Download} download
 * @param {(bytes: number) => void} count
 * @param {AbortSignal} signal It is aborted when nothing has arrived for too long.
 */
async function fetched(name, { url, size }, count, signal) {
  const parts = [];
  try {
    // The browser's usual cache would give a damaged file again, and we keep a copy of our own.
    const response = await fetch(url, { signal, cache: isSecureContext ? "no-store" : "no-cache" });
    if (!response.ok || !response.body) throw new StartError(`The server would not send ${name} (status ${response.status}).`);
    const reader = response.body.getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      parts.push(part.value);
      count(part.value.length);
    }
  } catch (error) {
    if (error instanceof StartError) throw error;
    throw new StartError(signal.aborted ? `The download of ${name} has stopped.` : `The download of ${name} failed.`);
  }
  const file = new Blob(parts);
  if (absolute(url).startsWith(HOME) && file.size !== size) throw new StartError(`The file ${name} arrived damaged.`);
  return file;
}
