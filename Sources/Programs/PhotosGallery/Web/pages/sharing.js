import { get, send } from "../core/api.js";
import { announceChange } from "../core/changes.js";
import { dotted } from "../core/format.js";
import { albumURL, go } from "../core/router.js";
import { confirmEnding } from "../family/controls.js";
import { describeLink, showLink } from "../family/links.js";
import { createSharedAlbum, sharedAlbumActions, sharedAlbums, shareTimeline } from "../family/shared-albums.js";
import { ListPage, row, section } from "./list-page.js";

/** @typedef {import("../family/links.js").Link} Link */
/** @typedef {import("../family/shared-albums.js").SharedAlbum} SharedAlbum */
/** @typedef {{links: Link[], albums: SharedAlbum[]}} Records */

/**
 * Everything that others can see of this library, and the albums that they share with it.
 * @extends {ListPage<Records>}
 */
export class SharingPage extends ListPage {
  constructor() {
    super("Sharing");
  }

  async fetchRecords() {
    const [{ links }, albums] = await Promise.all([get("links"), sharedAlbums()]);
    return { links, albums };
  }

  /** @param {Records} records */
  sections({ links, albums }) {
    return [
      section(
        "With family",
        "Albums for people who have an account here. Each can add their own photos.",
        albums.map(sharedAlbumRow),
        ["New shared album", () => createSharedAlbum({})],
        ["Share my timeline", shareTimeline],
      ),
      section("Links", "For anyone else. Open an album or select photos, and choose Share.", links.map(linkRow)),
    ];
  }
}

/** @param {SharedAlbum} shared */
function sharedAlbumRow(shared) {
  const { title, mine, creator, members, album, timeline } = shared;
  const people = mine ? `With ${members.join(", ") || "nobody"}` : `From ${creator}`;
  const note = dotted(timeline && "Whole timeline", people);
  const open = album ? () => go(albumURL({ id: album })) : undefined;
  return row({ symbol: "people", title, note, open }, sharedAlbumActions(shared));
}

/** @param {Link} link */
function linkRow(link) {
  const text = "It stops working at once. Photos that guests have added stay.";
  const revoke = () =>
    confirmEnding({ title: `Revoke the link to “${link.title}”?`, confirm: "Revoke", text }, () =>
      send("DELETE", `links/${link.id}`).finally(announceChange),
    );
  return row({ symbol: "link", title: link.title, note: describeLink(link), open: () => showLink(link) }, [
    { label: "Revoke…", icon: "remove", danger: true, run: revoke },
  ]);
}
