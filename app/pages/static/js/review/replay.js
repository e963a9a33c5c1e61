// An embedded replay: the table and its timeline, and nothing else.
import { Table } from "../table/table.js";
import { steer } from "./timeline.js";

const table = new Table();
const timeline = steer(document.getElementById("table"), table);

await table.open({ drawn: timeline.show });
timeline.listenToKeys();
