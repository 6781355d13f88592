#!/usr/bin/env bash
# The manual's backup, run twice in a clone, with a stand-in for Docker that copies as `docker compose cp` does.
manual=$(cd "$(dirname "$0")/../../docs" && pwd)/operating.md
source "$(dirname "$0")/common.sh"

mkdir -p home clone/deploy/config bin
start_server --state-dir volume
stop_server
echo PERIAPSIS_PASSWORD=sesame >clone/.env
echo 'max_rooms = 9' >clone/deploy/config/server.toml
cat >bin/docker <<DOCKER
#!/bin/sh
[ "\$1 \$2 \$3" = 'compose cp server:/var/lib/periapsis' ] && cp -r "$scratch/volume" "\$4"
DOCKER
chmod +x bin/docker
sed -n '/^backup=/,/^```/p' "$manual" | sed '$d' >steps.sh

before=$(find clone)
for _ in 1 2; do (cd clone && HOME=$scratch/home PATH=$scratch/bin:$PATH sh -e ../steps.sh); done
[[ $(find clone) == "$before" ]] || fail "the backup wrote in the clone"
backups=(home/*)
((${#backups[@]} == 2)) || fail "each run needs a folder of its own"
for backup in "${backups[@]}"; do
    [[ $(stat -c %a "$backup") == 700 ]] || fail "others can read the backup"
    diff -r volume "$backup/state" >diff.log || fail "the state differs"
    cmp clone/.env "$backup/.env" || fail "the password is left out"
    cmp clone/deploy/config/server.toml "$backup/config/server.toml" || fail "the config file is left out"
done
