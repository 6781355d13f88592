// What the tables of rooms, players and bans hold.
import { ban, kick, unban } from "./commands.js";
import { byId, onPress } from "./dom.js";
import { count, gameTitle, title } from "./format.js";
import { watch, watchedCode } from "./picture.js";
import { Table } from "./table.js";

/**
 * @typedef {import("./api.js").Room} Room
 * @typedef {import("./api.js").Player} Player
 * @typedef {import("./api.js").Ban} Ban
 */

/** @type {Record<string, string>} */
const phaseTones = { preroll: "accent", playing: "good", results: "violet" };

/** @param {Room} room */
const accessOf = (room) => (room.public ? "Public" : "Private");

/** @param {Player} player */
function standingOf({ away, seats }) {
  if (away) return { text: "Away", tone: "warning" };
  if (seats === 0) return { text: "Watching", tone: "" };
  return { text: seats === 1 ? "Seated" : `${seats} seats`, tone: "good" };
}

/** @param {string} code */
function choose(code) {
  watch(code);
  roomTable.show();
  byId("watch").scrollIntoView({ block: "nearest" });
}

/** @type {Table<Room>} */
const roomTable = new Table({
  id: "rooms",
  pageSize: 8,
  empty: "No rooms yet. One opens when a player starts a game.",
  key: (room) => room.code,
  words: (room) => [room.code, room.game, gameTitle(room.game), room.phase, room.owner, accessOf(room)],
  isChosen: (room) => room.code === watchedCode(),
  columns: [
    {
      heading: "Code", className: "room code", text: (room) => room.code,
      press: (room) => choose(room.code), label: (room) => `Watch room ${room.code}`,
    },
    { heading: "Game", className: "game", text: (room) => gameTitle(room.game) },
    { heading: "Phase", className: "status", text: (room) => title(room.phase), tone: (room) => phaseTones[room.phase] || "" },
    { heading: "Access", className: "access extra quiet", text: accessOf },
    { heading: "Players", className: "number extra labelled", text: (room) => count(room.humans) },
    { heading: "Bots", className: "number extra labelled", text: (room) => count(room.bots) },
    { heading: "Watching", className: "number extra labelled", text: (room) => count(room.spectators) },
    { heading: "Owner", className: "name owner extra labelled", text: (room) => room.owner },
  ],
});

/** @type {Table<Player>} */
const playerTable = new Table({
  id: "players",
  pageSize: 8,
  empty: "Nobody is on.",
  key: (player) => player.id,
  words: (player) => [player.name, player.id, player.address, standingOf(player).text],
  columns: [
    { heading: "Name", className: "name", text: (player) => player.name },
    {
      heading: "Room", className: "room code extra", text: (player) => player.room,
      press: (player) => choose(player.room), label: (player) => `Watch room ${player.room}`,
    },
    { heading: "Status", className: "status extra", text: (player) => standingOf(player).text, tone: (player) => standingOf(player).tone },
    { heading: "Address", className: "address extra quiet", text: (player) => player.address },
    { heading: "Kick", className: "action", text: () => "Kick…", press: kick, label: (player) => `Kick ${player.name}`, isDangerous: true },
    {
      heading: "Ban", className: "action", text: () => "Ban…", press: ban, label: (player) => `Ban ${player.name}`, isDangerous: true,
      isOffered: (player) => player.has_device,
    },
  ],
});

/** @type {Table<Ban>} */
const banTable = new Table({
  id: "bans",
  pageSize: 4,
  empty: "Nobody is banned.",
  key: (one) => one.id,
  words: (one) => [one.name, one.id, one.kind],
  columns: [
    { heading: "Who", className: "name", text: (one) => one.name || one.id },
    // Two banned computers can have had the same player's name.
    { heading: "Computer", className: "extra labelled", text: (one) => (one.kind === "computer" ? one.id : "") },
    { heading: "Unban", className: "action", text: () => "Unban…", press: unban, label: (one) => `Unban ${one.name || one.id}`, isDangerous: true },
  ],
});

onPress(byId("watch-players"), () => playerTable.search(watchedCode()));

/** @param {Room[]} rooms @param {Player[]} players @param {Ban[]} bans */
export function showLists(rooms, players, bans) {
  roomTable.show(rooms);
  playerTable.show(players);
  banTable.show(bans);
}
