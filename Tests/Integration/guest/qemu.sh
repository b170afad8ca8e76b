# shellcheck shell=bash
# Boots a guest that runs one job. The test guest and the live desktops' guests both use this.

# Usage: run_job IMAGE KERNEL_SUFFIX JOB SHARE KERNEL_OPTIONS [QEMU-ARGUMENT...]
# The guest unpacks the folder JOB as /opt/job, runs its file `run`, and mounts SHARE as /share. QEMU runs in
# SHARE/out, where the kernel's console goes too. Returns the job's exit status.
run_job() {
  local image=$1 suffix=$2 job=$3 share=$4 options=$5 status
  shift 5
  mkdir -p "$share/out"
  tar -cf "$share/job.tar" -C "$job" --transform 's,^\.,job,S' .
  # A busy host makes the guest stall, and each stall makes a test repeat its case.
  [ "$EUID" != 0 ] || renice -n -10 $$ >/dev/null 2>&1 || true
  # udev may still be loading the share's driver when the job starts, and a mount fails until it has loaded.
  options="modules_load=9pnet_virtio $options"
  env -C "$share/out" timeout "${GUEST_SECONDS:-3000}" qemu-system-x86_64 -accel tcg -M pc -smp 2 \
    -display none -nic none -no-reboot -serial file:console -serial stdio \
    -acpitable "file=$image/panel.aml" -kernel "$image/kernel$suffix" -initrd "$image/initrd$suffix" \
    -append "root=/dev/vda rw quiet panic=-1 console=ttyS0 acpi_backlight=video mitigations=off $options" \
    -drive "file=$image/disk,format=raw,if=virtio,snapshot=on" \
    -virtfs "local,path=$share,mount_tag=share,security_model=none" "$@" </dev/null |
    tee "$job/output" || true
  rm "$share/job.tar"
  status=$(sed -n 's/.*guest job exited with status \([0-9]*\)$/\1/p' "$job/output")
  [ -n "$status" ] || echo "The guest stopped early: see $share/out/console." >&2
  return "${status:-1}"
}
