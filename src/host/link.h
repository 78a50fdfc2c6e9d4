/* What joins the two processes of a notebook's kernel: the Lua module life.link. Their jobs are
 * told in lua/life/notebook/init.lua. Channels and pipes are file descriptors.
 *
 * link.split() forks. In the child, which is the server and ignores signals, it gives the channel
 * to the runner and the two pipes to which the runner's standard output and error now lead. In the
 * runner it gives the channel alone.
 *
 *   link.send(channel, text)      sends one message
 *   link.receive(channel)         waits for one; nil if the other process has ended
 *   link.exchange(channel, text)  both of those, which no interrupt can come between
 *   link.drain(pipe)              some of what waits in a pipe, perhaps ""; nil after its end
 *   link.interrupt()              in the server, interrupts the runner
 *
 * link.interruptibly(fn, ...), in the runner, calls fn and gives what pcall would. Interrupts count
 * only during such a call, and never end the process.
 *
 * link.reader(fn) gives a file whose bytes come from fn(most), which gives "" at the end. Like the
 * standard input that it stands for, it cannot be closed. */
#ifndef LIFE_HOST_LINK_H
#define LIFE_HOST_LINK_H

#include <lua.h>

int link_open_module(lua_State *L);

#endif
