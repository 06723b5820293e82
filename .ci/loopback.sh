# shellcheck shell=bash
# A standalone Spark cluster on 127.0.0.1, for scripts to source: start_cluster starts a master and
# two one-core workers under $scratch, and sets "master". They stop when the script ends.
# The driver's web UI and the REST server are off. Spark has no switch for the master's and the
# workers' status pages, so those are bound to loopback with their controls disabled.

: "${SPARK_HOME:?set it to the folder of Apache Spark 4}"
scratch=$(mktemp -d)
daemons=()

# Each daemon leads a process group, which holds its executors too.
stop_daemon() {
  kill -9 -- "-$1" 2>/dev/null || true
  wait "$1" 2>/dev/null || true
}

stop_cluster() {
  local daemon
  for daemon in "${daemons[@]}"; do
    stop_daemon "$daemon"
  done
  rm -rf "$scratch"
}
trap stop_cluster EXIT

# wait_until COMMAND...: gives up after five minutes.
wait_until() {
  local deadline=$((SECONDS + 300))
  until "$@" 2>/dev/null; do
    [ $SECONDS -lt $deadline ] || { echo "timed out: $*" >&2 && return 1; }
    sleep 0.2
  done
}

start_daemon() {
  local log=$scratch/$1.log class=org.apache.spark.deploy.$2
  shift 2
  setsid "$SPARK_HOME/bin/spark-class" "$class" --host 127.0.0.1 --port 0 --webui-port 0 "$@" \
    >"$log" 2>&1 </dev/null &
  daemons+=($!)
}

start_cluster() {
  export SPARK_LOCAL_IP=127.0.0.1 SPARK_CONF_DIR=$scratch SPARK_LOCAL_DIRS=$scratch/local
  export SPARK_DAEMON_JAVA_OPTS='-XX:TieredStopAtLevel=1 -XX:+UseSerialGC'
  cat >"$scratch/spark-defaults.conf" <<'END'
spark.ui.enabled false
spark.ui.killEnabled false
spark.master.rest.enabled false
spark.master.ui.decommission.allow.mode DENY
spark.driver.host 127.0.0.1
spark.driver.bindAddress 127.0.0.1
spark.cores.max 2
spark.scheduler.minRegisteredResourcesRatio 1
END
  start_daemon master master.Master
  wait_until grep -q 'elected leader' "$scratch/master.log"
  master=$(grep -o -m 1 'spark://127.0.0.1:[0-9]*' "$scratch/master.log")
  local worker
  for worker in worker1 worker2; do
    start_daemon $worker worker.Worker --cores 1 --memory 2g --work-dir "$scratch/$worker" "$master"
  done
  for worker in worker1 worker2; do
    wait_until grep -q 'Successfully registered' "$scratch/$worker.log"
  done
}
