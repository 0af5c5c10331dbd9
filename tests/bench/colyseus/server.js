// Usage: node server.js
// Serves races on a free port of loopback until SIGTERM, which Colyseus handles itself.

// Set before the packages load, as a static import would run first.
process.env.NODE_ENV = "production";
const { defineRoom, defineServer } = await import("@colyseus/core");
const { WebSocketTransport } = await import("@colyseus/ws-transport");
const { RaceRoom } = await import("./race_room.js");

const transport = new WebSocketTransport();
const server = defineServer({ transport, rooms: { race: defineRoom(RaceRoom) }, greet: false });
await server.listen(0, "127.0.0.1");
console.log(`listening on 127.0.0.1:${transport.server.address().port}`);
