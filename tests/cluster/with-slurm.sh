#!/bin/sh
# Runs a command while a private Slurm cluster of one node listens on loopback.
# Usage: tests/cluster/with-slurm.sh COMMAND...
set -eu
PATH=$PATH:/usr/sbin

state=$(mktemp -d)
daemons=
port=$((20000 + $$ % 5000 * 2))
export SLURM_CONF="$state/slurm.conf"

stop() {
  status=$?
  [ "$status" = 0 ] || tail -n 20 "$state"/*.log >&2
  # shellcheck disable=SC2086 # one word for each process
  kill $daemons 2>/dev/null || true
  wait
  rm -rf "$state"
  exit "$status"
}
trap stop EXIT
trap 'exit 130' INT TERM

start() {
  "$@" >"$state/$1.log" 2>&1 &
  daemons="$daemons $!"
}

await() {
  for _ in $(seq 150); do
    "$@" && return
    sleep 0.2
  done
  echo "Slurm did not start: '$*' never held." >&2
  return 1
}

is_idle() { [ "$(sinfo -h -o %T 2>/dev/null)" = idle ]; }

cat >"$SLURM_CONF" <<EOF
ClusterName=life
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$state/munge.socket
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
StateSaveLocation=$state
SlurmdSpoolDir=$state/spool
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=node NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 CPUs=8
PartitionName=all Nodes=node Default=YES State=UP
EOF

chmod 755 "$state"
mungekey --create --keyfile="$state/munge.key"
start munged --foreground --key-file="$state/munge.key" --socket="$state/munge.socket" \
  --pid-file="$state/munged.pid" --seed-file="$state/munge.seed"
await test -S "$state/munge.socket"
start slurmctld -D
start slurmd -D -N node
await is_idle
"$@"
