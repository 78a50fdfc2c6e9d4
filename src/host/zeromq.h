/* The sockets of a notebook's kernel: the Lua module life.zeromq. Opening it loads libzmq, which
 * the program does not link, so that nothing else pays for it at start-up.
 *
 *   zeromq.bind(kind, endpoint)   a socket of the kind "router", "publisher" or "replier"
 *   zeromq.wait(list, seconds)    waits until some of a list of sockets and file descriptors can be
 *                                 read, and gives the set of those
 *   zeromq.finish(list)           closes the sockets, once what was sent has left
 *   socket:send(frames)           sends a list of strings as one message
 *   socket:receive()              the frames of the next message, or nil if none has come */
#ifndef LIFE_HOST_ZEROMQ_H
#define LIFE_HOST_ZEROMQ_H

#include <lua.h>

int zeromq_open_module(lua_State *L);

#endif
